package org.wavemu.decoder.instruction;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand.Kind;

/** A register or a constant that a field names. */
class OperandSlot implements Slot {
  /** How an operand that is not there is written. */
  enum Absence {
    /** It is always there. */
    NEVER,
    OFF,
    OMITTED,
    /** It is never written, as it is the same register as another operand. */
    UNWRITTEN
  }

  private final OperandCoding coding;
  private final SourceBits bits;
  private final Absence absence;
  private final @Nullable ToIntFunction<Decoding> size;
  private final boolean mixesPrecision;

  OperandSlot(OperandCoding coding, SourceBits bits, boolean mixesPrecision) {
    this(coding, bits, Absence.NEVER, null, mixesPrecision);
  }

  /** An operand whose size depends on other fields, and is zero when it is absent. */
  OperandSlot(OperandCoding coding, Absence absence, ToIntFunction<Decoding> size) {
    this(coding, SourceBits.NONE, absence, size, false);
  }

  private OperandSlot(
      OperandCoding coding,
      SourceBits bits,
      Absence absence,
      @Nullable ToIntFunction<Decoding> size,
      boolean mixesPrecision) {
    this.coding = coding;
    this.bits = bits;
    this.absence = absence;
    this.size = size;
    this.mixesPrecision = mixesPrecision;
  }

  boolean isOmissible() {
    return absence == Absence.OMITTED;
  }

  @Override
  public boolean decode(Decoding in) {
    int dwords = size == null ? coding.dwords(in.waveSize()) : size.applyAsInt(in);
    if (dwords == 0) {
      return true;
    }
    int code = coding.field().get(in.words());
    Operand operand = coding.decode(bits.register(code), dwords, bits.decode(code, in), in);
    if (mixesPrecision && operand != null && (in.get(Modifier.OP_SEL_HI) >> bits.bit() & 1) == 0) {
      operand = asSingle(operand);
    }
    return in.add(operand);
  }

  private static Operand asSingle(Operand operand) {
    boolean inline = operand.kind() == Kind.INLINE_CONSTANT;
    long value = inline ? Constants.bits(operand.index(), ValueType.F32) : operand.bits();
    return new Operand(
        operand.role(), operand.kind(), operand.index(), 1, ValueType.F32, value, operand.flags());
  }

  @Override
  public void print(Instruction instruction, StringBuilder text) {
    Operand operand = absence == Absence.UNWRITTEN ? null : instruction.find(coding.role());
    if (operand == null) {
      text.append(absence == Absence.OFF ? "off" : "");
    } else if (operand.flags() == 0) {
      printValue(operand, text);
    } else {
      // A minus before a number would be read as part of it.
      boolean named = operand.neg() && !operand.abs() && isBareNumber(operand);
      text.append(named ? "neg(" : operand.sext() ? "sext(" : operand.neg() ? "-" : "");
      text.append(operand.abs() ? "|" : "");
      printValue(operand, text);
      text.append(operand.abs() ? "|" : "").append(named || operand.sext() ? ")" : "");
    }
  }

  private boolean isBareNumber(Operand operand) {
    return operand.kind() == Kind.INLINE_CONSTANT
        || (operand.isConstant() && !Constants.isMarked(operand, coding.type(), coding.target()));
  }

  private void printValue(Operand operand, StringBuilder text) {
    if (operand.kind() == Kind.VGPR && operand.index() >= VgprFields.BANK_SIZE) {
      // The text names what the field holds, and a comment names the register.
      printRegister(operand.withIndex(operand.index() % VgprFields.BANK_SIZE), text);
      printRegister(operand, text.append(" /*"));
      text.append("*/");
      return;
    }
    switch (operand.kind()) {
      case INLINE_CONSTANT -> Constants.printInline(operand.index(), coding.type(), text);
      case LITERAL -> Constants.printLiteral(operand, literalType(), coding.target(), text);
      default -> printRegister(operand, text);
    }
  }

  /** A half with nothing above it is no inline constant where those fill both halves. */
  private ValueType literalType() {
    return coding.fillsBothHalves() ? ValueType.B32 : coding.type();
  }

  private void printRegister(Operand operand, StringBuilder text) {
    RegisterNames.print(operand, text);
    if (bits.namesHalf() && operand.isVector()) {
      text.append(operand.high() ? ".h" : ".l");
    }
  }

  @Override
  public void assemble(Encoding out) {
    Cursor text = out.text();
    int column = text.column();
    boolean absent =
        switch (absence) {
          case NEVER -> false;
          case OFF -> text.acceptWord("off");
          case OMITTED -> coding.role() == Role.DST ? out.omitsResult() : omits(text);
          case UNWRITTEN -> true;
        };
    if (absent) {
      if (absence != Absence.UNWRITTEN) {
        out.expectAbsent(coding.role(), column);
      }
      return;
    }
    Operand operand = new OperandParser(out, coding, bits.takesSign()).parse();
    int code = coding.encode(operand, coding.field().get(out.words()), column);
    coding.field().put(out.words(), bits.encode(operand, code, out.words(), column));
    out.expect(operand, column);
  }

  private static boolean omits(Cursor text) {
    return text.acceptWord("off") || !RegisterNames.isRegister(text);
  }
}
