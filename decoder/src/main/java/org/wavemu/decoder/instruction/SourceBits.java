package org.wavemu.decoder.instruction;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bits beside an operand's code that negate it, take its magnitude or choose its half. */
final class SourceBits {
  /** The place of the destination in {@code op_sel}. */
  static final int DESTINATION = 3;

  static final SourceBits NONE = new SourceBits();

  /** In short forms, the top bit of a VGPR's number chooses its half. */
  private static final int HIGH_HALF = 128;

  private final int bit;
  private final @Nullable Field neg;
  private final @Nullable Field abs;
  private final @Nullable Field sext;
  private final @Nullable Field half;
  private final boolean namesHalf;

  private SourceBits() {
    bit = 0;
    neg = abs = sext = half = null;
    namesHalf = false;
  }

  SourceBits(Opcode opcode, Layout layout, Parameter parameter, int bit) {
    this.bit = bit;
    Row row = opcode.row();
    ValueType type = Objects.requireNonNull(parameter.type());
    boolean isSource = bit != DESTINATION && type != ValueType.LANE_MASK;
    neg = isSource && parameter.takesSign() ? layout.find(".neg") : null;
    abs = isSource && parameter.takesSign() ? layout.find(".abs") : null;
    sext = isSource && !parameter.takesSign() ? layout.find(".sext") : null;
    namesHalf = type.is16Bit() && row.has("true16");
    boolean selects = namesHalf || (type.is16Bit() && row.detail("op_sel") != null);
    half = selects && layout.format() != Format.VOP3P ? layout.find("op_sel") : null;
  }

  /** Whether a vector register is written with {@code .l} or {@code .h}. */
  boolean namesHalf() {
    return namesHalf;
  }

  /** The operand's place in fields that have a bit for each. */
  int bit() {
    return bit;
  }

  boolean takesSign() {
    return neg != null;
  }

  private boolean isHalfInCode(int code) {
    return namesHalf && half == null && code >= OperandCoding.VGPR;
  }

  /** A field's value without the bit that chooses a half. */
  int register(int code) {
    return isHalfInCode(code) ? code & ~HIGH_HALF : code;
  }

  /** The operand's flags. A half chosen by the code also goes into {@code op_sel}. */
  int decode(int code, Decoding in) {
    int[] words = in.words();
    int flags = flag(neg, words, Operand.NEG) | flag(abs, words, Operand.ABS);
    if (isHalfInCode(code) && (code & HIGH_HALF) != 0) {
      in.set(Modifier.OP_SEL, in.get(Modifier.OP_SEL) | 1 << bit);
      flags |= Operand.HIGH;
    }
    return flags | flag(sext, words, Operand.SEXT) | flag(half, words, Operand.HIGH);
  }

  private int flag(@Nullable Field field, int[] words, int flag) {
    return field != null && field.bit(words, bit) ? flag : 0;
  }

  /** Writes an operand's flags, and returns its code with the half if that belongs there. */
  int encode(Operand operand, int code, int[] words, int column) {
    put(operand.neg(), neg, words, column, "be negated");
    put(operand.abs(), abs, words, column, "take abs");
    put(operand.sext(), sext, words, column, "take sext");
    if (!isHalfInCode(code)) {
      put(operand.high(), half, words, column, "be an upper half");
      return code;
    } else if ((code & HIGH_HALF) != 0) {
      throw new AssemblyException(column, "a 16-bit operand of a short form ends at v127");
    }
    return operand.high() ? code | HIGH_HALF : code;
  }

  private void put(boolean wanted, @Nullable Field field, int[] words, int column, String what) {
    if (wanted && (field == null || bit >= field.width())) {
      throw new AssemblyException(column, "this operand cannot " + what);
    } else if (wanted && field != null) {
      field.setBit(words, bit);
    }
  }
}
