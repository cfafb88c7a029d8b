package org.wavemu.emulator.meaning.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Access.Kind;
import org.wavemu.emulator.access.Access.Path;
import org.wavemu.emulator.access.Atomic;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/**
 * Where an instruction's lanes point, and how much there passes the range check. Every family works
 * out one of these; loading, storing and updating are then the same for all.
 *
 * @param lanes the lanes that take part
 * @param inRange false where the check refuses the whole access
 * @param room how many bytes pass the check, unsigned. Each dword is judged by itself
 */
record Place(Lowering at, Path path, Wide base, Wide offset, Bit lanes, Bit inRange, Word room) {
  /** A room that no access exceeds. */
  static final int UNLIMITED = -1;

  static Place vector(Lowering at, Wide base, Wide offset) {
    return unchecked(at, Path.VECTOR, base, offset, at.active());
  }

  /** At a signed 32-bit offset. Biasing it leaves the lanes one word each, which is fastest. */
  static Place signedOffset(Lowering at, Wide base, Word offset) {
    return vector(at, base.add(Integer.MIN_VALUE), offset.xor(Integer.MIN_VALUE).zeroExtend());
  }

  static Place lds(Lowering at, Word base, Word offset) {
    return unchecked(at, Path.LDS, base.zeroExtend(), offset.zeroExtend(), at.active());
  }

  static Place scalar(Lowering at, Wide address) {
    return unchecked(at, Path.SCALAR, address, at.wide(0), at.graph().bit(true));
  }

  private static Place unchecked(Lowering at, Path path, Wide base, Wide offset, Bit lanes) {
    return new Place(at, path, base, offset, lanes, at.graph().bit(true), at.word(UNLIMITED));
  }

  /** How far a limit lies beyond a position, or 0 if it does not; all unsigned. */
  static Word roomBelow(Word limit, Word position) {
    return limit.subtract(position.minUnsigned(limit));
  }

  /** The same for 64-bit numbers, as a word that saturates. */
  static Word roomBelow(Wide limit, Wide position) {
    Wide room = limit.subtract(position);
    Word saturated = room.high().notEqualTo(0).select(UNLIMITED, 0).or(room.low());
    return limit.lessThanUnsigned(position).select(saturated.constant(0), saturated);
  }

  /** For these lanes, whatever EXEC holds. */
  Place inLanes(Bit chosen) {
    return new Place(at, path, base, offset, chosen, inRange, room);
  }

  Place onlyIf(Bit condition) {
    return new Place(at, path, base, offset, lanes, inRange.and(condition), room);
  }

  Place withRoom(Word bytes) {
    return new Place(at, path, base, offset, lanes, inRange, bytes);
  }

  /** With the range of an access of this size checked as a whole, not dword by dword. */
  Place allOrNothing(int bytes) {
    return onlyIf(fits(bytes)).withRoom(at.word(UNLIMITED));
  }

  /** The dwords there, zero-extended. Those out of range are zero. */
  List<Word> load(int bytes) {
    var dwords = new ArrayList<>(loadIf(fits(bytes), 0, bytes));
    for (int dword = 0; dword < bytes / 4 - 1; dword++) {
      Word alone = loadIf(fitsOnlyInPart(dword, bytes), dword, 4).getFirst();
      dwords.set(dword, dwords.get(dword).or(alone));
    }
    return dwords;
  }

  /** Writes those of the dwords that are in range. */
  void store(int bytes, List<Word> data) {
    storeIf(fits(bytes), 0, bytes, data);
    for (int dword = 0; dword < bytes / 4 - 1; dword++) {
      storeIf(fitsOnlyInPart(dword, bytes), dword, 4, List.of(data.get(dword)));
    }
  }

  /** An atomic. Gives the old value if that is wanted: zero where it is out of range. */
  List<Word> update(int bytes, Update update, List<Word> data, boolean wanted) {
    Access access = access(Kind.ATOMIC, fits(bytes), 0, bytes).updating(update);
    int results = wanted ? access.dwords() : 0;
    return orZero(fits(bytes), at.access(access, Atomic.of(access, update), data, results));
  }

  private Bit fits(int bytes) {
    return inRange.and(room.lessThanUnsigned(bytes).not());
  }

  private Bit fitsOnlyInPart(int dword, int bytes) {
    return fits(4 * dword + 4).and(room.lessThanUnsigned(bytes));
  }

  private List<Word> loadIf(Bit fits, int firstDword, int bytes) {
    return fits.node().is(0)
        ? Collections.nCopies(Math.ceilDiv(bytes, 4), at.word(0))
        : orZero(fits, at.load(access(Kind.LOAD, fits, firstDword, bytes)));
  }

  private void storeIf(Bit fits, int firstDword, int bytes, List<Word> data) {
    if (!fits.node().is(0)) {
      at.store(access(Kind.STORE, fits, firstDword, bytes), data);
    }
  }

  private List<Word> orZero(Bit fits, List<Word> dwords) {
    var values = new ArrayList<Word>(dwords.size());
    for (Word dword : dwords) {
      values.add(fits.select(dword, at.word(0)));
    }
    return values;
  }

  private Access access(Kind kind, Bit fits, int firstDword, int bytes) {
    Wide mask = path == Path.SCALAR ? fits.toWord().zeroExtend() : lanes.and(fits).ballot();
    Wide start = base.add(4L * firstDword);
    return new Access(at.pc(), path, kind, bytes, start, offset, mask, coherent(), null);
  }

  /** Whether the instruction looks past the nearest cache, as LLVM's atomic accesses do. */
  private boolean coherent() {
    Instruction instruction = at.instruction();
    return path != Path.LDS
        && (instruction.has(Modifier.GLC)
            || instruction.has(Modifier.SCC)
            || instruction.has(Modifier.SCOPE));
  }
}
