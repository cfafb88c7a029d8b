package org.wavemu.decoder.instruction;

import org.wavemu.decoder.instruction.Operand.Kind;

/** Operands that have no field of their own. */
final class FixedSlots {
  private FixedSlots() {}

  /** The VCC that a short form reads or writes. A VOPD pair does not write it out. */
  record Vcc(Role role, boolean written) implements Slot {
    Operand operand(int waveSize) {
      int vcc = ScalarRegisters.VCC_LO;
      return new Operand(role, Kind.SGPR, vcc, waveSize / 32, ValueType.LANE_MASK, 0, 0);
    }

    @Override
    public boolean decode(Decoding in) {
      return in.add(operand(in.waveSize()));
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      if (written) {
        RegisterNames.print(instruction.operand(role), text);
      }
    }

    @Override
    public void assemble(Encoding out) {
      Cursor text = out.text();
      String name = RegisterNames.text(operand(out.waveSize()));
      int column = text.column();
      // The result of a compare, and the mask of v_cndmask, may be left out.
      boolean optional =
          role == Role.SDST
              ? out.format() == Format.VOPC && !text.sees("vcc")
              : !RegisterNames.isRegister(text);
      if (written && !optional && !text.acceptWord(name)) {
        throw text.error("expected " + name + " in wave" + out.waveSize());
      }
      out.expect(operand(out.waveSize()), column);
    }
  }

  /** The result of a compare with SDWA, which is VCC unless a bit says to use a field. */
  record VccUnless(Field isExplicit, Slot explicit) implements Slot {
    private static final Vcc VCC = new Vcc(Role.SDST, true);

    @Override
    public boolean decode(Decoding in) {
      return (isExplicit.get(in.words()) == 0 ? VCC : explicit).decode(in);
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      explicit.print(instruction, text);
    }

    @Override
    public void assemble(Encoding out) {
      boolean isVcc = out.text().peekWord().equals(out.waveSize() == 32 ? "vcc_lo" : "vcc");
      isExplicit.put(out.words(), isVcc ? 0 : 1);
      (isVcc ? VCC : explicit).assemble(out);
    }
  }

  /** The destination, read again as a source. */
  record Accumulator(Role role) implements Slot {
    @Override
    public boolean decode(Decoding in) {
      return in.add(in.first().withRole(role));
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {}

    @Override
    public void assemble(Encoding out) {}
  }

  /** The 16-bit constant of SOPK. */
  record ShortConstant(Role role, Field field, boolean signed) implements Slot {
    @Override
    public boolean decode(Decoding in) {
      in.set(Modifier.SIMM16, field.get(in.words()));
      long bits =
          Integer.toUnsignedLong(signed ? field.getSigned(in.words()) : field.get(in.words()));
      return in.add(new Operand(role, Kind.INLINE_CONSTANT, 0, 1, ValueType.B32, bits, 0));
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      Constants.printHex(instruction.get(Modifier.SIMM16), text);
    }

    @Override
    public void assemble(Encoding out) {
      field.put(out.words(), out.text().integer(signed ? Short.MIN_VALUE : 0, 0xffff));
    }
  }

  /** A literal that is always there, as in {@code v_fmaak_f32}. */
  record Literal(Role role, ValueType type, Opcode opcode) implements Slot {
    @Override
    public boolean decode(Decoding in) {
      boolean wide = type.is64Bit();
      long bits = in.literal(wide);
      return in.add(
          new Operand(role, Kind.LITERAL, 0, wide ? 2 : 1, type, bits, wide ? Operand.WIDE : 0));
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      Operand literal = instruction.operand(role);
      if (opcode.format() == Format.SOPK) {
        Constants.printPlain((int) literal.bits(), opcode.set().target(), text);
      } else if (type.is64Bit() && literal.bits() >>> 32 == 0) {
        Constants.printLiteral(literal, type, opcode.set().target(), text);
      } else {
        boolean upperHalf = type.is64Bit() && (int) literal.bits() == 0;
        Constants.printHex(upperHalf ? literal.bits() >>> 32 : literal.bits(), text);
      }
    }

    @Override
    public void assemble(Encoding out) {
      int column = out.text().column();
      out.expect(new ConstantParser(out, role, type).parseLiteral(), column);
    }
  }
}
