package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/**
 * A load that transposes a matrix on its way to the registers. Each lane loads a few elements, and
 * then takes one from each of several lanes: the one at its own number, modulo their count.
 *
 * @param laneBits where the number of the element to get goes in the number of the lane that has
 *     it. The other bits of that number come, in order, from the upper bits of the taker's own
 */
record Transpose(int elementBits, int laneBits) {
  private static final int HALF_WAVE = 32;

  static boolean isNamed(OpcodeName name) {
    return name.words().stream().anyMatch(word -> word.startsWith("tr"));
  }

  static void load(Lowering at, Addressing addressing, OpcodeName name) {
    Transpose transpose = of(at.target(), elementBits(name));
    int bytes = transpose.elements() * transpose.elementBits / 8;
    Operand destination = at.instruction().operand(Role.DST);
    if (addressing == Addressing.LDS && at.target().atLeast(GFX12_5)) {
      Word address = at.readInAllLanes(at.instruction().operand(Role.ADDRESS), 0);
      Place place = LdsAddresses.place(at, bytes, at.instruction().get(Modifier.OFFSET), address);
      List<Word> dwords = transpose.apply(at, place.inLanes(at.graph().bit(true)).load(bytes), 1);
      for (int dword = 0; dword < dwords.size(); dword++) {
        at.writeInAllLanes(destination, dword, dwords.get(dword));
      }
      return;
    }
    // RDNA loads one matrix in either wave size, so in wave64 two lanes share the work of one.
    int sharers = at.target().atLeast(GFX12) ? at.lanes() / HALF_WAVE : 1;
    Bit loading = at.active().and(at.laneId().lessThan(at.lanes() / sharers));
    List<Word> loaded = addressing.place(at, bytes).inLanes(loading).load(bytes);
    at.writeAll(destination, transpose.apply(at, loaded, sharers));
  }

  private static int elementBits(OpcodeName name) {
    if (name.has("tr4") || name.has("b4")) {
      return 4;
    } else if (name.has("tr6") || name.has("b6")) {
      return 6;
    }
    return name.has("b16") || name.has("b128") ? 16 : 8;
  }

  private static Transpose of(Target target, int elementBits) {
    boolean inSixteens = target.has(Feature.GFX950_INSTS);
    int laneBits =
        switch (elementBits) {
          case 4 -> inSixteens ? 0b1111 : 0b10111;
          case 6 -> inSixteens ? 0b1111 : 0b11011;
          case 8 -> inSixteens ? 0b1110 : target.atLeast(GFX12_5) ? 0b1011 : 0b111;
          default -> inSixteens ? 0b1100 : 0b111;
        };
    return new Transpose(elementBits, laneBits);
  }

  private int elements() {
    return 1 << Integer.bitCount(laneBits);
  }

  private List<Word> apply(Lowering at, List<Word> loaded, int sharers) {
    int count = elements() / sharers;
    Word lane = at.laneId().and(at.lanes() / sharers - 1);
    Word firstElement = at.laneId().subtract(lane).shiftRight(5).multiply(count);
    Word firstSource =
        deposit(lane.shiftRight(Integer.bitCount(laneBits)), ~laneBits & 63)
            .or(deposit(firstElement, laneBits));
    Word position = lane.and(elements() - 1).multiply(elementBits);

    var dwords = new ArrayList<>(Collections.nCopies(count * elementBits / 32, at.word(0)));
    for (int n = 0; n < count; n++) {
      Word source = firstSource.or(Integer.expand(n, laneBits));
      Word element =
          extract(loaded.stream().map(dword -> dword.shuffle(source)).toList(), position);
      int dword = n * elementBits / 32;
      Wide placed = element.zeroExtend().shiftLeft(n * elementBits % 32);
      dwords.set(dword, dwords.get(dword).or(placed.low()));
      if (dword + 1 < dwords.size()) {
        dwords.set(dword + 1, dwords.get(dword + 1).or(placed.high()));
      }
    }
    return dwords;
  }

  private Word extract(List<Word> dwords, Word position) {
    Word index = position.shiftRight(5);
    Word bits = Operands.pick(dwords, index).shiftRight(position);
    if (32 % elementBits != 0) {
      Word next = Operands.pick(dwords, index.add(1));
      bits = bits.or(next.shiftLeft(1).shiftLeft(position.not()));
    }
    return bits.field(0, elementBits);
  }

  /** The low bits of a value, spread over the set bits of a mask. */
  private static Word deposit(Word value, int mask) {
    Word spread = value.constant(0);
    int from = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      spread = spread.or(value.field(from++, 1).shiftLeft(Integer.numberOfTrailingZeros(rest)));
    }
    return spread;
  }
}
