package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation of one target. */
public final class Opcode {
  private static final int EXTENSIONS = 4;

  private final InstructionSet set;
  private final Row row;
  private final Layout layout;

  /** Made on demand. Forms are immutable, so threads may race to fill this. */
  private final @Nullable Form[] forms = new Form[2 * EXTENSIONS];

  Opcode(InstructionSet set, Row row) {
    this.set = set;
    this.row = row;
    this.layout = set.layouts().named(row.layout());
  }

  /**
   * The one name of this meaning on all generations, with no {@code _e32}, {@code _e64}, {@code
   * _dpp}, {@code _sdwa} or {@code v_dual}. It is gfx11's spelling where gfx11 has the operation,
   * else the newest: gfx8's {@code v_add_u32} is {@code v_add_co_u32}, gfx9's is {@code
   * v_add_nc_u32}, and gfx12's {@code s_add_co_u32} is {@code s_add_u32}.
   */
  public String name() {
    return row.name();
  }

  /** The target's own spelling, with no suffix for the encoding. */
  public String mnemonic() {
    return row.mnemonic();
  }

  /**
   * The shortest format that encodes it. Each half of a VOPD pair is an opcode of its own, with the
   * name of the single one. See also {@link Instruction#format}.
   */
  public Format format() {
    return layout.format();
  }

  InstructionSet set() {
    return set;
  }

  Row row() {
    return row;
  }

  Layout layout() {
    return layout;
  }

  boolean hasLongForm() {
    return row.has("e64");
  }

  /** The form in the opcode's own format or else in VOP3, or null if there is no such form. */
  @Nullable Form form(Format format, Extension extension) {
    boolean promoted = format != layout.format();
    int at =
        (promoted ? EXTENSIONS : 0)
            + switch (extension) {
              case NONE -> 0;
              case DPP16 -> 1;
              case DPP8 -> 2;
              case SDWA -> 3;
            };
    Form form = forms[at];
    if (form == null) {
      form = FormBuilder.build(this, promoted, extension);
      forms[at] = form;
    }
    return form;
  }

  /** Every form, in the order that the assembler prefers them. */
  List<Form> forms() {
    List<Form> all = new ArrayList<>();
    for (Extension extension : Extension.values()) {
      for (Format format : hasLongForm() ? List.of(format(), Format.VOP3) : List.of(format())) {
        Form form = form(format, extension);
        if (form != null) {
          all.add(form);
        }
      }
    }
    return all;
  }

  @Override
  public String toString() {
    return mnemonic();
  }
}
