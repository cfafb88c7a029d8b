package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Extension;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.floats.Arithmetic;
import org.wavemu.emulator.floats.FloatFormat;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.F32;
import org.wavemu.emulator.lanes.F64;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;

/** An instruction's sources after DPP, SDWA, half selects, absolute value and negation. */
final class Sources {
  private static final int WHOLE = -1;

  private final Lowering at;
  private final Instruction instruction;
  private final @Nullable Gather dpp;

  /** In a packed instruction, 0 or 1 for the result that these sources feed. */
  private final int part;

  Sources(Lowering at, Instruction instruction) {
    this(at, instruction, Dpp.of(at, instruction), WHOLE);
  }

  private Sources(Lowering at, Instruction instruction, @Nullable Gather dpp, int part) {
    this.at = at;
    this.instruction = instruction;
    this.dpp = dpp;
    this.part = part;
  }

  Lowering at() {
    return at;
  }

  Instruction instruction() {
    return instruction;
  }

  /** The sources of the low (0) or high (1) result of a packed instruction. */
  Sources part(int index) {
    return new Sources(at, instruction, dpp, index);
  }

  @Nullable Gather dpp() {
    return dpp;
  }

  /** Whether an integer result saturates. */
  boolean saturates() {
    return instruction.has(Modifier.CLAMP) && at.target().atLeast(Generation.GFX8);
  }

  /** Bit {@code n} of a modifier that has one for each source. */
  boolean has(Modifier modifier, int n) {
    return (instruction.get(modifier) >> n & 1) != 0;
  }

  /** What the destination holds before the instruction. */
  Word destination() {
    return at.read(instruction.operand(Role.DST), 0);
  }

  /** Each lane's bit of a source that is a lane mask. */
  Bit condition(int n) {
    Word low = dword(n, 0);
    return new Wide(low, at.lanes() == 64 ? dword(n, 1) : at.word(0)).laneBit();
  }

  /** All dwords of a source, with no select or sign change. */
  List<Word> dwords(int n) {
    var dwords = new ArrayList<Word>();
    for (int i = 0; i < operand(n).dwords(); i++) {
      dwords.add(dword(n, i));
    }
    return dwords;
  }

  /** The first floats of a source that is packed with them. A sign change applies to each. */
  List<Word> elements(int n, int bits, int count) {
    int sign = 1 << (bits - 1);
    var elements = new ArrayList<Word>();
    for (Word element : PackedBits.unpack(bits, count, dwords(n))) {
      elements.add(element.and(operand(n).abs() ? ~sign : -1).xor(negated(n) ? sign : 0));
    }
    return elements;
  }

  Wide wide(int n) {
    F64 value = new Wide(dword(n, 0), dword(n, 1)).asF64();
    value = operand(n).abs() ? value.abs() : value;
    return (negated(n) ? value.negate() : value).bits();
  }

  Word word(int n) {
    F32 value = (part == WHOLE ? selected(n) : dword(n, packedDword(n))).asF32();
    value = operand(n).abs() ? value.abs() : value;
    return (negated(n) ? value.negate() : value).bits();
  }

  /** A 16-bit source, zero-extended. */
  Word half(int n) {
    boolean packed = part != WHOLE || instruction.format() == Format.VOP3P;
    Word value = packed ? dword(n, 0).shiftRight(16 * packedHalf(n)) : selected(n);
    if (inlineFloatFormat(operand(n)) == FloatFormat.BF16) {
      // The manual and LLVM 23 select the upper half of such a constant, and LLVM 22 the lower.
      value = dword(n, 0);
    }
    return value.and(operand(n).abs() ? 0x7fff : 0xffff).xor(negated(n) ? 0x8000 : 0);
  }

  Int integer(int n, DataType type) {
    if (type.bits() == 64) {
      return Int.of(wide(n), type.signed());
    }
    return new Int(type.element(type.bits() == 16 ? half(n) : word(n), 0), null, type.signed());
  }

  /** How the wave's mode has floats of this format treated. */
  FloatUnit unit(FloatFormat format) {
    return FloatUnit.of(at, format);
  }

  /** A float source, flushed if the unit flushes. */
  Real real(int n, FloatUnit unit) {
    FloatFormat encoded = inlineFloatFormat(operand(n));
    if (encoded != null && encoded.bits() != unit.format().bits()) {
      return inlineFloat(n, encoded, unit);
    }
    int bits = unit.format().bits();
    var value =
        new Real(unit, bits == 64 ? wide(n) : (bits == 32 ? word(n) : half(n)).zeroExtend());
    return unit.flushesSources() ? value.flushed() : value;
  }

  /** The format in which an operand holds an inline float, where its use may have another. */
  private static @Nullable FloatFormat inlineFloatFormat(Operand operand) {
    int value = (int) operand.bits();
    if (operand.kind() != Operand.Kind.INLINE_CONSTANT || (value >= -16 && value <= 64)) {
      return null;
    }
    return switch (operand.type()) {
      case F16 -> FloatFormat.F16;
      case BF16 -> FloatFormat.BF16;
      case B32 -> FloatFormat.F32;
      default -> null;
    };
  }

  /** Mixed sources and scalar halves get an inline float in the size that they read. */
  private Real inlineFloat(int n, FloatFormat encoded, FloatUnit unit) {
    double value = encoded.value(operand(n).bits());
    // The only one that is not a power of two is 1/(2 pi).
    value = Math.abs(value) < 0.5 ? 1 / Math.TAU : operand(n).abs() ? Math.abs(value) : value;
    return unit.ofBits(Arithmetic.nearest(unit.format()).round(negated(n) ? -value : value));
  }

  private Operand operand(int n) {
    return instruction.operand(Role.source(n));
  }

  private Word dword(int n, int index) {
    return n == 0 && dpp != null ? dpp.read(operand(n), index) : at.read(operand(n), index);
  }

  private Word selected(int n) {
    Word dword = dword(n, 0);
    if (instruction.extension() == Extension.SDWA && n < 2) {
      var field = SdwaField.of(instruction.get(n == 0 ? Modifier.SRC0_SEL : Modifier.SRC1_SEL));
      return field.extract(dword, operand(n).sext());
    }
    return operand(n).high() ? dword.shiftRight(16) : dword;
  }

  private boolean negated(int n) {
    return (part != WHOLE && instruction.format() == Format.VOP3P)
        ? has(part == 0 ? Modifier.NEG_LO : Modifier.NEG_HI, n)
        : operand(n).neg();
  }

  private int packedHalf(int n) {
    if (instruction.format() == Format.VOP3P) {
      return has(part == 1 ? Modifier.OP_SEL_HI : Modifier.OP_SEL, n) ? 1 : 0;
    }
    // The other encodings have no selects, and from gfx11 put an inline constant in both halves.
    boolean inline = operand(n).kind() == Operand.Kind.INLINE_CONSTANT;
    return inline && at.target().atLeast(Generation.GFX11) ? 0 : part;
  }

  /** From gfx12.5 a scalar source of packed f32 is one dword, which both results read. */
  private int packedDword(int n) {
    return !operand(n).isVector() && at.target().atLeast(Generation.GFX12_5) ? 0 : packedHalf(n);
  }
}
