package org.wavemu.decoder.instruction;

import java.util.List;

/**
 * A register range or a constant, as one instruction uses it.
 *
 * @param index the first register; scalar ones are numbered by {@link ScalarRegisters}. For an
 *     inline constant, its code
 * @param dwords how many registers it spans, or would span if it were not a constant
 * @param bits a constant's value as {@code type} reads it, before any flag is applied. Types of up
 *     to 32 bits use the low dword only, which a 16-bit type sees as it would a register
 * @param flags a sum of {@link #NEG}, {@link #ABS}, {@link #SEXT} and {@link #HIGH}
 */
public record Operand(
    Role role, Kind kind, int index, int dwords, ValueType type, long bits, int flags) {
  public static final int NEG = 1;
  public static final int ABS = 2;
  public static final int SEXT = 4;
  public static final int HIGH = 8;

  /** Marks a literal of 64 bits. */
  static final int WIDE = 16;

  private static final List<SpecialSource> SPECIALS = List.of(SpecialSource.values());

  /** Where the value lives. */
  public enum Kind {
    VGPR,
    AGPR,
    /** Any scalar register: general, VCC, M0, EXEC and the rest. */
    SGPR,
    /** A constant that the operand's own field holds. */
    INLINE_CONSTANT,
    /** A constant in the words after the instruction. */
    LITERAL,
    /** See {@link Operand#special}. */
    SPECIAL,
    /** The register {@code null}. An operand that is {@code off} is absent instead. */
    NULL
  }

  static Operand of(Role role, SpecialSource source, int dwords, ValueType type) {
    return new Operand(role, Kind.SPECIAL, SPECIALS.indexOf(source), dwords, type, 0, 0);
  }

  boolean isWideLiteral() {
    return (flags & WIDE) != 0;
  }

  /** Whether this is an inline constant or a literal. */
  public boolean isConstant() {
    return kind == Kind.INLINE_CONSTANT || kind == Kind.LITERAL;
  }

  /** Whether this is a VGPR or an AGPR. */
  public boolean isVector() {
    return kind == Kind.VGPR || kind == Kind.AGPR;
  }

  /** Which value an operand of kind {@code SPECIAL} names. */
  public SpecialSource special() {
    return SPECIALS.get(index);
  }

  /** Whether the sign is flipped, after {@link #abs}. Packed sources use {@code NEG_LO}. */
  public boolean neg() {
    return (flags & NEG) != 0;
  }

  /** Whether the sign is cleared. */
  public boolean abs() {
    return (flags & ABS) != 0;
  }

  /** Whether the part that SDWA selects is sign-extended. */
  public boolean sext() {
    return (flags & SEXT) != 0;
  }

  /**
   * Whether a 16-bit operand is the upper half of its register, by {@code .h} or by the {@code
   * op_sel} of a VOP3 instruction. Never set in VOP3P, where {@link Modifier#OP_SEL} says it.
   */
  public boolean high() {
    return (flags & HIGH) != 0;
  }

  /** The same operand at another register, for indexed moves and register banks. */
  public Operand withIndex(int newIndex) {
    return new Operand(role, kind, newIndex, dwords, type, bits, flags);
  }

  Operand withRole(Role newRole) {
    return new Operand(newRole, kind, index, dwords, type, bits, flags);
  }

  Operand withFlags(int newFlags) {
    return new Operand(role, kind, index, dwords, type, bits, newFlags);
  }
}
