package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.wavemu.decoder.Spelling;
import org.wavemu.decoder.target.Target;

/** Finds the forms that a mnemonic can stand for on an instruction set. */
final class Mnemonics {
  private static final Map<InstructionSet, Mnemonics> KNOWN = new ConcurrentHashMap<>();
  private static final List<String> SUFFIXES = List.of("_e64_dpp", "_e32", "_e64", "_dpp", "_sdwa");

  /** Patterns of other spellings, each followed by the usual one. */
  private static final List<String> ALIASES =
      Table.split(
          """
          ^v_accvgpr_(read|write)$ v_accvgpr_$1_b32
          ^v_mul_lo_i32$ v_mul_lo_u32
          ^v_(add|sub|subrev)_co_u32$ v_$1_i32
          ^(v_s?mfmac?_.*x\\d+)([fb][pf]8)([fb][pf]8)$ $1_$2_$3
          ^(v_s?mfmac?_.*x\\d+)(?=[a-z]+\\d+$) $1_
          ^v_(dot[48]_i32)_i(\\d)$ v_$1_iu$2
          ^(v_cmpx?)_tru_ $1_t_
          ^v_add3_nc_u32$ v_add3_u32
          ^v_xor_add_u32$ v_xad_u32
          ^s_(add|sub)_u64$ s_$1_nc_u64
          ^ds_subrev_ ds_rsub_
          _atomic_csub_ _atomic_sub_clamp_
          _atomic_(min|max)_f64$ _atomic_$1_num_f64
          _load_(b\\d+)_tr_b(\\d+)$ _load_tr$2_$1
          _load_tr_b64$ _load_tr8_b64
          _load_tr_b128$ _load_tr16_b128
          """
              .replace('\n', ' '),
          ' ');

  private final InstructionSet set;
  private final Map<String, List<Opcode>> opcodes = new HashMap<>();
  private final Map<String, List<Form>> forms = new ConcurrentHashMap<>();

  private Mnemonics(InstructionSet set) {
    this.set = set;
    for (Opcode opcode : set.opcodes()) {
      opcodes.computeIfAbsent(opcode.mnemonic(), mnemonic -> new ArrayList<>()).add(opcode);
    }
  }

  static Mnemonics of(InstructionSet set) {
    return KNOWN.computeIfAbsent(set, Mnemonics::new);
  }

  /** The forms to try for a mnemonic with or without a suffix, best first; maybe none. */
  List<Form> forms(String spelling) {
    return forms.computeIfAbsent(spelling.toLowerCase(Locale.ROOT), this::findForms);
  }

  private List<Form> findForms(String spelling) {
    String suffix = suffix(spelling);
    String mnemonic = spelling.substring(0, spelling.length() - suffix.length());
    List<Opcode> named = opcodes.containsKey(mnemonic) ? opcodes.get(mnemonic) : aliases(mnemonic);
    List<Form> found = new ArrayList<>();
    for (Opcode opcode : named) {
      for (Form form : opcode.forms()) {
        if (suits(form, suffix)) {
          found.add(form);
        }
      }
    }
    if (mnemonic.startsWith("v_dual")) {
      // LLVM prefers the short form of a pair, except for this one opcode.
      Comparator<Form> shortest = Comparator.comparing(Form::format);
      found.sort(mnemonic.equals("v_dual_dot2acc_f32_bf16") ? shortest.reversed() : shortest);
    }
    return found;
  }

  private static String suffix(String spelling) {
    for (String suffix : SUFFIXES) {
      if (spelling.endsWith(suffix)) {
        return suffix;
      }
    }
    return "";
  }

  private static boolean suits(Form form, String suffix) {
    boolean isLong = form.format() == Format.VOP3 || form.format() == Format.VOP3P;
    boolean isDpp = form.extension() == Extension.DPP16 || form.extension() == Extension.DPP8;
    return switch (suffix) {
      case "_e32" -> !isLong && form.extension() == Extension.NONE;
      case "_e64" -> isLong;
      case "_dpp" -> isDpp;
      case "_e64_dpp" -> isLong && isDpp;
      case "_sdwa" -> form.extension() == Extension.SDWA;
      default -> true;
    };
  }

  /** The opcodes that LLVM also knows by this mnemonic, or that an older set knew by it. */
  private List<Opcode> aliases(String mnemonic) {
    for (int i = 0; i < ALIASES.size(); i += 2) {
      List<Opcode> same = opcodes.get(mnemonic.replaceAll(ALIASES.get(i), ALIASES.get(i + 1)));
      if (same != null) {
        return same;
      }
    }
    for (InstructionSet older : set.ancestors()) {
      for (Opcode old : of(older).opcodes.getOrDefault(mnemonic, List.of())) {
        List<Opcode> same = set.opcodes().stream().filter(opcode -> succeeds(opcode, old)).toList();
        if (!same.isEmpty()) {
          return same;
        }
      }
    }
    return List.of();
  }

  private static boolean succeeds(Opcode opcode, Opcode old) {
    String name = opcode.name();
    boolean same = name.equals(old.name()) || name.replace("_num_", "_").equals(old.name());
    return same
        && opcode.mnemonic().startsWith("v_dual") == old.mnemonic().startsWith("v_dual")
        && opcode.row().has("to_lds") == old.row().has("to_lds");
  }

  /** Why a mnemonic has no form. */
  String whyNot(String spelling, Target target) {
    String suffix = suffix(spelling);
    String mnemonic = spelling.substring(0, spelling.length() - suffix.length());
    if (!forms(mnemonic).isEmpty()) {
      return mnemonic + " has no " + suffix + " form on " + target.name();
    }
    for (InstructionSet other : InstructionSet.all()) {
      for (Opcode opcode : of(other).opcodes.getOrDefault(mnemonic, List.of())) {
        Optional<String> own =
            set.opcodes().stream()
                .filter(each -> succeeds(each, opcode))
                .map(Opcode::mnemonic)
                .findFirst();
        return own.map(name -> target.name() + " spells " + mnemonic + " as " + name)
            .orElse(
                mnemonic
                    + " is not an instruction of "
                    + target.name()
                    + "; "
                    + other.target().name()
                    + " has it");
      }
    }
    return "unknown instruction '"
        + spelling
        + "'"
        + Spelling.hint(mnemonic, new TreeSet<>(opcodes.keySet()));
  }
}
