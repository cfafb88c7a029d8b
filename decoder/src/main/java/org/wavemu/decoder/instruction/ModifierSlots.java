package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX12;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.wavemu.decoder.instruction.ModifierSlot.Valued.Shown;
import org.wavemu.decoder.target.Target;

/** Gives each modifier that a layout and an opcode agree on its meaning and its notation. */
final class ModifierSlots {
  private static final String SELECTS = "BYTE_0 BYTE_1 BYTE_2 BYTE_3 WORD_0 WORD_1 DWORD";
  private static final int WHOLE_DWORD = 6;
  private static final int PRESERVE = 2;

  private final Opcode opcode;
  private final Row row;
  private final Target target;
  private final Layout layout;
  private final List<Parameter> sources;

  ModifierSlots(Opcode opcode, Layout layout, List<Parameter> sources) {
    this.opcode = opcode;
    this.row = opcode.row();
    this.target = opcode.set().target();
    this.layout = layout;
    this.sources = sources;
  }

  List<ModifierSlot> build() {
    List<ModifierSlot> slots = new ArrayList<>();
    for (String key : layout.keys()) {
      if (Character.isLowerCase(key.charAt(0)) && !key.equals("op") && applies(key)) {
        int dot = key.indexOf('.');
        slots.add(slot(dot < 0 ? key : key.substring(0, dot), layout.field(key)));
      }
    }
    if (row.has("lds!")) {
      // A store from LDS says so before its cache policy, after its offset.
      slots.sort(
          Comparator.comparing(slot -> !slot.word.equals("offset") && !slot.word.equals("lds")));
    }
    return List.copyOf(slots);
  }

  private boolean applies(String key) {
    if (key.equals("src1_sel")) {
      return sources.size() > 1;
    }
    boolean onlyIfListed = layout.isOptional(key) || key.equals("omod");
    return !onlyIfListed || row.has(key) || row.has(key.concat("!")) || row.detail(key) != null;
  }

  private ModifierSlot slot(String word, Field field) {
    Modifier modifier = modifier(word);
    int most = (1 << field.width()) - 1;
    return switch (word) {
      case "op_sel", "op_sel_hi", "neg_lo", "neg_hi", "neg" -> {
        var list = new Numbers.BitList(places(word));
        boolean high = modifier == Modifier.OP_SEL_HI;
        boolean scaled = layout.find("SRC3") != null;
        int usual = high && !scaled && !opcode.name().contains("_mix") ? list.mask() : 0;
        Shown shown = high && scaled ? Shown.ALWAYS : Shown.IF_UNUSUAL;
        yield new ModifierSlot.PerOperand(word, modifier, field, list, usual, shown);
      }
      case "scale_byte_a", "scale_byte_b" -> new ModifierSlot.Unwritten(word, modifier, field);
      case "bound_ctrl", "fi" -> new ModifierSlot.Switch(word, modifier, field);
      case "omod" ->
          new ModifierSlot.Phrase(List.of("mul", "div"), modifier, field, new OutputScale(), false);
      case "dpp" ->
          new ModifierSlot.Phrase(DppControl.WORDS, modifier, field, new DppControl(target), true);
      case "dpp8" -> required(word, field, new Numbers.PackedList(8, 3));
      case "row_mask", "bank_mask" -> always(word, field, new Numbers.Ranged(0, most, -1), most);
      case "src0_sel", "src1_sel" -> always(word, field, Names.counting("", SELECTS), WHOLE_DWORD);
      case "dst_sel", "dst_unused" -> resultSelect(word, field);
      case "wait_exp", "wait_vdst", "wait_va_vdst", "wait_vm_vsrc" ->
          always(word, field, new Numbers.Ranged(0, most, most), 0);
      case "bitop3" -> valued(word, field, new Numbers.Ranged(0, most, 10));
      case "dmask" -> valued(word, field, new Numbers.Ranged(0, most, -1));
      case "byte_sel", "scale_sel", "index_key", "cbsz", "abid", "blgp", "offset0", "offset1" ->
          valued(word, field, new Numbers.Ranged(0, most, most));
      case "matrix_a_fmt", "matrix_b_fmt" ->
          valued(word, field, Names.counting("MATRIX_FMT_", "FP8 BF8 FP6 BF6 FP4"));
      case "matrix_a_scale", "matrix_b_scale" ->
          valued(word, field, Names.counting("MATRIX_SCALE_", "ROW0 ROW1"));
      case "matrix_a_scale_fmt", "matrix_b_scale_fmt" ->
          valued(word, field, Names.counting("MATRIX_SCALE_FMT_", "E8 E5M3 E4M3"));
      case "offset" -> valued(word, field, offsets(most));
      case "swizzle" -> valued("offset", field, new Swizzle(target));
      case "scope" -> valued(word, field, Names.counting("SCOPE_", "CU SE DEV SYS"));
      case "th" -> new TemporalHint(opcode, field);
      case "dim" -> required(word, field, new ImageDimension());
      case "format" -> {
        var formats = new BufferFormat(opcode.set());
        yield new ModifierSlot.Valued(word, modifier, field, formats, 1, Shown.IF_UNUSUAL);
      }
      default ->
          row.has(word.concat("!"))
              ? new ModifierSlot.Forced(word, modifier, field)
              : new ModifierSlot(word, modifier, field);
    };
  }

  /** Conversions from 8-bit floats use SDWA only to pick their source, and write whole results. */
  private ModifierSlot resultSelect(String word, Field field) {
    boolean whole = opcode.name().endsWith("_fp8") || opcode.name().endsWith("_bf8");
    boolean selects = word.equals("dst_sel");
    Names names =
        selects ? Names.counting("", SELECTS) : Names.counting("UNUSED_", "PAD SEXT PRESERVE");
    int usual = selects ? WHOLE_DWORD : whole ? 0 : PRESERVE;
    return new ModifierSlot.Valued(
        word, modifier(word), field, names, usual, whole ? Shown.NEVER : Shown.ALWAYS);
  }

  /** With DPP, a compare's list has no place for its destination. */
  private String places(String word) {
    String places = Objects.requireNonNull(row.detail(word));
    return opcode.format() == Format.VOPC && layout.dwords() > 2 ? places.replace("_", "") : places;
  }

  private Notation offsets(int most) {
    boolean signed =
        switch (layout.format()) {
          case GLOBAL, SCRATCH -> true;
          case DS -> false;
          default -> target.atLeast(GFX12);
        };
    int limit = signed || layout.format() == Format.FLAT ? most >> 1 : most;
    return new Numbers.Ranged(signed ? -limit - 1 : 0, limit, Integer.MAX_VALUE);
  }

  private static ModifierSlot valued(String word, Field field, Notation notation) {
    return new ModifierSlot.Valued(word, modifier(word), field, notation, 0, Shown.IF_UNUSUAL);
  }

  private static ModifierSlot always(String word, Field field, Notation notation, int usual) {
    return new ModifierSlot.Valued(word, modifier(word), field, notation, usual, Shown.ALWAYS);
  }

  private static ModifierSlot required(String word, Field field, Notation notation) {
    return new ModifierSlot.Valued(word, modifier(word), field, notation, 0, Shown.REQUIRED);
  }

  private static Modifier modifier(String word) {
    return switch (word) {
      case "dpp" -> Modifier.DPP_CONTROL;
      case "dpp8" -> Modifier.DPP8_SELECTS;
      case "scale_byte_a" -> Modifier.MATRIX_A_SCALE;
      case "scale_byte_b" -> Modifier.MATRIX_B_SCALE;
      case "fi" -> Modifier.FETCH_INACTIVE;
      case "neg" -> Modifier.BLGP;
      case "swizzle" -> Modifier.OFFSET;
      case "sc0" -> Modifier.GLC;
      case "nt" -> Modifier.SLC;
      case "sc1" -> Modifier.SCC;
      case "th" -> Modifier.TEMPORAL_HINT;
      case "nv" -> Modifier.NON_VOLATILE;
      case "compr" -> Modifier.COMPRESSED;
      case "vm" -> Modifier.VALID_MASK;
      case "row_en" -> Modifier.ROW_ENABLE;
      case "wait_vdst" -> Modifier.WAIT_VA_VDST;
      default -> Modifier.valueOf(word.replace("_fmt", "_format").toUpperCase(Locale.ROOT));
    };
  }
}
