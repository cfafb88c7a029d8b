package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX12;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.target.Feature;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.Extremum;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lowering.Lowering;

/**
 * A floating-point atomic. It always rounds to nearest. A 16-bit format stands for a packed pair.
 *
 * @param flushesInputs whether denormal operands count as zero
 * @param flushesResult whether a denormal result becomes zero
 */
record FloatUpdate(
    Operation operation,
    Arithmetic arithmetic,
    Extremum nans,
    boolean flushesInputs,
    boolean flushesResult)
    implements Update {

  enum Operation {
    ADD,
    MIN,
    MAX,
    COMPARE_SWAP
  }

  private static final int SINGLE_DENORMALS = 4;
  private static final int OTHER_DENORMALS = 6;

  /** The format that a name such as {@code pk_add_bf16} ends in, or null for an integer one. */
  static @Nullable FloatFormat formatOf(String name) {
    return switch (name.substring(name.lastIndexOf('_') + 1)) {
      case "f16" -> FloatFormat.F16;
      case "bf16" -> FloatFormat.BF16;
      case "f32" -> FloatFormat.F32;
      case "f64" -> FloatFormat.F64;
      default -> null;
    };
  }

  /** The update of this name, under the rules of the target and the mode at hand. */
  static FloatUpdate named(Lowering at, String name, FloatFormat format) {
    Operation operation =
        name.contains("add")
            ? Operation.ADD
            : name.contains("min")
                ? Operation.MIN
                : name.contains("max") ? Operation.MAX : Operation.COMPARE_SWAP;
    boolean recent = at.target().atLeast(GFX12);
    int denormals = keptDenormals(at, operation, format);
    boolean flushesInputs = (denormals & 1) == 0;
    boolean flushesResult =
        switch (operation) {
          case ADD -> (denormals & 2) == 0;
          case MIN, MAX -> flushesInputs && recent;
          case COMPARE_SWAP -> flushesInputs;
        };
    Extremum nans =
        new Extremum(format, recent ? Extremum.NanRule.NUMBER : Extremum.NanRule.IEEE_2008);
    return new FloatUpdate(
        operation, Arithmetic.nearest(format), nans, flushesInputs, flushesResult);
  }

  /** As in MODE: bit 0 keeps denormal operands, and bit 1 denormal results. */
  private static int keptDenormals(Lowering at, Operation operation, FloatFormat format) {
    int mode = at.mode() >> (format == FloatFormat.F32 ? SINGLE_DENORMALS : OTHER_DENORMALS) & 3;
    if (at.instruction().format() == Format.DS) {
      return operation == Operation.ADD && format == FloatFormat.F64 ? 3 : mode;
    } else if (at.target().atLeast(GFX12)) {
      return 3;
    } else if (operation == Operation.ADD) {
      return format == FloatFormat.F32 ? 2 : 3;
    }
    return at.target().has(Feature.GFX90A_INSTS) ? 3 : mode;
  }

  @Override
  public long apply(long old, long data, long second) {
    int bits = arithmetic.format().bits();
    long mask = -1L >>> (64 - bits);
    long low = applyToOne(old & mask, data & mask, second & mask);
    return bits == 16 ? applyToOne(old >> 16 & mask, data >> 16 & mask, 0) << 16 | low : low;
  }

  private long applyToOne(long old, long data, long expected) {
    long result =
        switch (operation) {
          case ADD -> arithmetic.add(input(old), input(data));
          case MIN, MAX -> extreme(old, data);
          case COMPARE_SWAP -> value(old) == value(expected) ? data : old;
        };
    return flushesResult ? flushed(result) : result;
  }

  private long extreme(long old, long data) {
    if (Double.isNaN(value(old)) || Double.isNaN(value(data))) {
      return nans.withNan(data, old);
    }
    int order = Double.compare(value(data), value(old));
    return (operation == Operation.MIN ? order < 0 : order > 0) ? data : old;
  }

  private double value(long operand) {
    return arithmetic.format().value(input(operand));
  }

  private long input(long operand) {
    return flushesInputs ? flushed(operand) : operand;
  }

  private long flushed(long bits) {
    FloatFormat format = arithmetic.format();
    return (bits & format.infinity()) == 0 ? bits & format.signBit() : bits;
  }
}
