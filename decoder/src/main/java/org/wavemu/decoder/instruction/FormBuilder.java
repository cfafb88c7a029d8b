package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX9;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Joins an opcode's row with a layout. */
final class FormBuilder {
  private FormBuilder() {}

  /** A form of an opcode, or null if it has no such form. */
  static @Nullable Form build(Opcode opcode, boolean promoted, Extension extension) {
    Row row = opcode.row();
    InstructionSet set = opcode.set();
    int arrow = row.signature().indexOf("<-");
    List<Parameter> results = Parameter.parseList(row.signature().substring(0, arrow));
    List<Parameter> sources = Parameter.parseList(row.signature().substring(arrow + 2));
    Layout layout =
        variant(opcode, promoted ? set.layouts().named("VOP3") : opcode.layout(), results);
    if (extension != Extension.NONE) {
      String overlay = overlay(layout, extension);
      if (!accepts(row, extension, overlay) || !set.layouts().hasOverlay(overlay)) {
        return null;
      }
      layout = set.layouts().overlay(layout, overlay);
    }
    List<Slot> slots =
        switch (layout.name().equals("TENSOR") ? Format.SOP2 : layout.format()) {
          case SMEM, DS, MUBUF, MTBUF, FLAT, GLOBAL, SCRATCH, MIMG ->
              new MemorySlots(opcode, layout).build(results, sources);
          case EXP -> List.of(new ExportSlot(layout));
          default -> new ArithmeticSlots(opcode, layout).build(results, sources);
        };
    List<ModifierSlot> modifiers = new ModifierSlots(opcode, layout, sources).build();
    String suffix = results.isEmpty() && sources.isEmpty() ? "" : suffix(opcode, layout, extension);
    return new Form(
        opcode,
        layout,
        extension,
        row.mnemonic().concat(suffix),
        template(opcode, layout, promoted),
        slots,
        modifiers,
        implied(row));
  }

  private static Layout variant(Opcode opcode, Layout layout, List<Parameter> results) {
    InstructionSet set = opcode.set();
    if (layout.format() == Format.VOP3 && results.size() == 2) {
      return set.layouts().overlay(layout, "CARRY");
    } else if (layout.format() == Format.VOP3 && opcode.name().startsWith("v_interp")) {
      return set.layouts().overlay(layout, "INTERPOLATION");
    }
    return opcode.name().startsWith("ds_gws") ? set.layouts().overlay(layout, "WAVE_SYNC") : layout;
  }

  private static String overlay(Layout layout, Extension extension) {
    if (layout.dwords() > 1) {
      return "LONG_" + extension;
    }
    boolean compare = extension == Extension.SDWA && layout.format() == Format.VOPC;
    return compare ? "COMPARE_SDWA" : extension.name();
  }

  private static boolean accepts(Row row, Extension extension, String overlay) {
    return extension == Extension.SDWA
        ? row.has("sdwa")
        : row.has("dpp") && !row.has("no_" + overlay.toLowerCase(Locale.ROOT));
  }

  private static String suffix(Opcode opcode, Layout layout, Extension extension) {
    boolean isLong = layout.format() == Format.VOP3 || layout.format() == Format.VOP3P;
    boolean compares = layout.format() == Format.VOPC;
    return switch (extension) {
      case NONE -> {
        boolean shown = opcode.hasLongForm() && !opcode.row().has("bare");
        yield !shown ? "" : isLong ? "_e64" : "_e32";
      }
      case SDWA -> compares && opcode.set().target().before(GFX9) ? "" : "_sdwa";
      case DPP16, DPP8 -> isLong ? "_e64_dpp" : compares ? "" : "_dpp";
    };
  }

  private static Form.Template template(Opcode opcode, Layout layout, boolean promoted) {
    Row row = opcode.row();
    int[] fixed = layout.blank();
    Field number = layout.find("op");
    if (number != null) {
      number.put(fixed, row.number() + (promoted ? opcode.layout().longOffset() : 0));
    }
    String flip = row.detail("flip");
    if (flip != null && promoted == opcode.hasLongForm()) {
      var bits = new BigInteger(flip.substring(2), 16);
      for (int i = 0; i < fixed.length; i++) {
        fixed[i] ^= bits.shiftRight(Integer.SIZE * i).intValue();
      }
    }
    return new Form.Template(fixed);
  }

  private static Modifiers implied(Row row) {
    Modifiers implied = Modifiers.NONE.with(Modifier.LDS, row.has("to_lds") ? 1 : 0);
    // With no field to say otherwise, the upper half of a packed result comes from upper halves.
    boolean packed = row.signature().contains("<-pk") && row.detail("op_sel_hi") == null;
    return implied.with(Modifier.OP_SEL_HI, packed ? 7 : 0);
  }
}
