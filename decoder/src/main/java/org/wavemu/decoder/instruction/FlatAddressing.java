package org.wavemu.decoder.instruction;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.OperandSlot.Absence;

/** How flat, global and scratch instructions share an address between vector and scalar parts. */
final class FlatAddressing {
  /** The scalar base's code for none on gfx9, and on gfx10 for no address of either kind. */
  private static final int NEITHER = 0x7f;

  private final Format format;
  private final boolean takesBase;
  private final int noBase;
  private final @Nullable Field base;
  private final @Nullable Field hasAddress;

  FlatAddressing(Opcode opcode, Layout layout) {
    format = layout.format();
    takesBase = opcode.row().signature().endsWith("base");
    int nullCode = opcode.set().scalarCodes().code(ScalarRegisters.NULL);
    noBase = nullCode < 0 ? NEITHER : nullCode;
    base = layout.find("SBASE");
    hasAddress = layout.find(".has_address");
  }

  private int baseCode(Decoding in) {
    return base == null || !takesBase ? noBase : base.get(in.words());
  }

  private int baseDwords(Decoding in) {
    int code = baseCode(in);
    return code == noBase || (code == NEITHER && hasAddress == null)
        ? 0
        : format == Format.SCRATCH ? 1 : 2;
  }

  private int addressDwords(Decoding in) {
    if (format != Format.SCRATCH) {
      return baseDwords(in) == 0 ? 2 : 1;
    }
    return hasAddress != null ? hasAddress.get(in.words()) : baseCode(in) == noBase ? 1 : 0;
  }

  Slot address(OperandCoding coding) {
    Absence absence = format == Format.SCRATCH ? Absence.OFF : Absence.NEVER;
    return new OperandSlot(coding, absence, this::addressDwords);
  }

  Slot base(OperandCoding coding) {
    Absence absence = format == Format.FLAT ? Absence.OMITTED : Absence.OFF;
    return new OperandSlot(coding, absence, this::baseDwords) {
      @Override
      public void finish(Encoding out) {
        boolean scratch = format == Format.SCRATCH;
        if (scratch && hasAddress != null) {
          hasAddress.put(out.words(), out.has(Role.ADDRESS) ? 1 : 0);
        }
        if (!out.has(Role.SBASE)) {
          boolean neither = scratch && hasAddress == null && !out.has(Role.ADDRESS);
          coding.field().put(out.words(), neither ? NEITHER : noBase);
        }
      }
    };
  }
}
