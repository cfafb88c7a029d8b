package org.wavemu.emulator.meaning.memory;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** The DS instructions that are more than one load, store or atomic at one address. */
final class DataShare {
  private DataShare() {}

  /** A load, store or exchange at two addresses. */
  static void twoAddresses(Lowering at, OpcodeName name) {
    int bytes = name.bytes();
    int unit = name.has("stride64") ? 64 * bytes : bytes;
    var results = new ArrayList<Word>();
    for (int n = 0; n < 2; n++) {
      int offset = unit * at.instruction().get(n == 0 ? Modifier.OFFSET0 : Modifier.OFFSET1);
      Place place = LdsAddresses.place(at, bytes, offset);
      List<Word> data = Operands.dwords(at, n == 0 ? Role.DATA0 : Role.DATA1);
      if (name.has("load")) {
        results.addAll(place.load(bytes));
      } else if (name.has("store")) {
        // Given one address twice, the hardware stores the first datum only.
        if (n == 0 || offset != unit * at.instruction().get(Modifier.OFFSET0)) {
          place.store(bytes, data);
        }
      } else {
        results.addAll(place.update(bytes, IntegerUpdate.SWAP, data, true));
      }
    }
    Operands.deliver(at, results);
  }

  /** An atomic whose operand is in LDS too, a signed number of dwords away. */
  static void withOperandInLds(Lowering at, String operation, int bytes) {
    int offset = at.instruction().get(Modifier.OFFSET);
    Word register = Operands.word(at, Role.ADDRESS);
    boolean distanceInRegister = (offset & 0x8000) != 0;
    Word address = distanceInRegister ? register.field(0, 17) : register;
    Word distance =
        distanceInRegister ? register.shiftRightSigned(17) : at.word(offset).signedField(0, 15);
    List<Word> data =
        LdsAddresses.place(at, bytes, 0, address.add(distance.shiftLeft(2))).load(bytes);
    LdsAddresses.place(at, bytes, 0, address)
        .update(bytes, Transfers.update(at, operation), data, false);
  }

  /** Changes one counter by the number of active lanes, and gives them all its old value. */
  static void count(Lowering at, IntegerUpdate update) {
    Wide exec = at.exec();
    Word first = firstActiveLane(at);
    Word lanes = exec.low().bitCount().add(exec.high().bitCount());
    Place counter =
        LdsAddresses.atM0(at, at.instruction().get(Modifier.OFFSET), 0)
            .inLanes(at.laneId().equalTo(first));
    Word old = counter.update(4, update, List.of(lanes), true).getFirst();
    Operands.deliver(at, List.of(old.shuffle(first)));
  }

  /** 64 if there is none. */
  static Word firstActiveLane(Lowering at) {
    Wide exec = at.exec();
    Word inUpperHalf = exec.high().trailingZeros().add(32);
    return exec.low().equalTo(0).select(inUpperHalf, exec.low().trailingZeros());
  }

  /** Each lane that takes part arrives once at the barrier that it points to. */
  static void arrive(Place barrier) {
    Lowering at = barrier.at();
    barrier.update(8, IntegerUpdate.ARRIVE, List.of(at.word(1), at.word(0)), false);
  }
}
