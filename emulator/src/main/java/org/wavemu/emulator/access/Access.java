package org.wavemu.emulator.access;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;

/**
 * One access to memory, in which each chosen lane touches {@code bytes} bytes at {@code base +
 * offset}. It is fastest with all that the lanes share in the base.
 *
 * @param pc the instruction that makes it
 * @param bytes 1, 2, or a whole number of dwords
 * @param base one value for the wave
 * @param lanes the mask of the lanes that take part
 * @param coherent whether it has the bits that LLVM gives an atomic load or store
 * @param update what an atomic makes of the value in memory; null for any other access
 */
public record Access(
    int pc,
    Path path,
    Kind kind,
    int bytes,
    Wide base,
    Wide offset,
    Wide lanes,
    boolean coherent,
    @Nullable Update update) {
  /** How many words {@link #operands} gives. */
  public static final int OPERANDS = 7;

  /** The way to memory. */
  public enum Path {
    /** Any device address: buffers, and the wave's own views of its scratch and LDS. */
    VECTOR,
    /** A device address through the scalar cache. It has one lane, 0, and gives scalar words. */
    SCALAR,
    /** A 32-bit offset in the group's LDS. */
    LDS
  }

  /** What it does there. */
  public enum Kind {
    LOAD,
    STORE,
    /** Reads and writes as one indivisible step. */
    ATOMIC
  }

  public Access {
    if (base.perLane() || lanes.perLane() || (path == Path.SCALAR && offset.perLane())) {
      throw new IllegalArgumentException("only a vector access's offset may differ between lanes");
    }
  }

  /** An access by the scalar unit. */
  public static Access scalar(int pc, Kind kind, int bytes, Wide address, boolean coherent) {
    return new Access(
        pc,
        Path.SCALAR,
        kind,
        bytes,
        address,
        address.constant(0),
        address.constant(1),
        coherent,
        null);
  }

  /** This access, as an atomic. */
  public Access updating(Update how) {
    return new Access(pc, path, Kind.ATOMIC, bytes, base, offset, lanes, coherent, how);
  }

  public int dwords() {
    return Math.ceilDiv(bytes, 4);
  }

  /** Whether the data are rows, with a word for each lane. */
  public boolean perLane() {
    return path != Path.SCALAR;
  }

  /** The inputs of an effect that works on this access: the addresses, then {@code data}. */
  public List<Word> operands(List<Word> data) {
    Word high = hasHighOffsets() ? shaped(offset.high()) : base.high();
    var operands =
        new ArrayList<>(
            List.of(
                base.low(), base.high(), shaped(offset.low()), high, lanes.low(), lanes.high()));
    var survey = new Survey(graph().lanes(), hasHighOffsets(), path == Path.LDS);
    List<Word> surveyed =
        List.of(
            operands.get(2), hasHighOffsets() ? high : operands.get(2), lanes.low(), lanes.high());
    operands.add(
        isSurveyed()
            ? graph().performOnce(survey, surveyed, Survey.RESULTS).getFirst()
            : base.low());
    for (Word dword : data) {
      operands.add(shaped(dword));
    }
    return operands;
  }

  /** The addresses at run time, for an effect whose inputs begin with {@link #operands}. */
  public Addresses locate(int[] inputs) {
    int offsetsHigh = hasHighOffsets() ? inputs[3] : Addresses.ABSENT;
    int count = perLane() ? graph().lanes() : 1;
    return new Addresses(
        pc,
        path == Path.LDS,
        bytes,
        count,
        inputs[0],
        inputs[1],
        inputs[2],
        offsetsHigh,
        inputs[4],
        inputs[5],
        isSurveyed() ? inputs[6] : Addresses.ABSENT);
  }

  private boolean isSurveyed() {
    return perLane() && dwords() <= 4;
  }

  private Graph graph() {
    return base.low().node().graph();
  }

  private boolean hasHighOffsets() {
    return !offset.high().node().is(0);
  }

  private Word shaped(Word word) {
    return perLane() ? word.row() : word;
  }
}
