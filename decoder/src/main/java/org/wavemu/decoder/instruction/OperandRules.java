package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Encoding.Given;
import org.wavemu.decoder.instruction.Operand.Kind;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** The rules that hold between an instruction's operands, checked once its bits are known. */
final class OperandRules {
  private static final List<String> WIDE_SHIFTS =
      List.of("v_lshlrev_b64", "v_lshrrev_b64", "v_ashrrev_i64");

  private OperandRules() {}

  /**
   * Throws unless the bits decode to the operands that the text gave. That catches every operand
   * whose size or presence does not agree with the modifiers.
   */
  static void check(Encoding out, @Nullable Instruction decoded, Target target) {
    int halves = decoded != null && decoded.second() != null ? 2 : 1;
    List<Given> all = new ArrayList<>();
    for (int half = 0; half < halves; half++) {
      all.addAll(out.given(half));
    }
    if (decoded == null || !(decoded.name().contains("_tr") && decoded.name().contains("b96"))) {
      all.forEach(given -> checkPlacement(given, target));
    }
    if (decoded == null) {
      int column = all.isEmpty() ? 1 : all.getFirst().column();
      throw new AssemblyException(column, "these operands do not suit the instruction");
    }
    if (decoded.second() != null) {
      PairRules.check(out, decoded, target);
      checkAgreement(out.given(1), decoded.second());
    }
    checkAgreement(out.given(0), decoded);
    String problem = ModifierRules.problem(decoded);
    if (problem != null) {
      throw new AssemblyException(out.text().column(), problem);
    }
    if (decoded.format().isVectorAlu()) {
      checkConstantBus(all, decoded, target);
    }
  }

  private static void checkPlacement(Given given, Target target) {
    Operand operand = given.operand();
    if (operand == null || operand.dwords() == 1) {
      return;
    }
    int last = VgprFields.BANK_SIZE - 1;
    if (operand.isVector()
        && operand.index() + operand.dwords() - 1 > last
        && !target.has(Feature.VGPRS_1024)) {
      throw new AssemblyException(given.column(), "the last such register is v" + last);
    }
    int alignment = 1;
    if (operand.kind() == Kind.SGPR && operand.index() < ScalarRegisters.M0) {
      alignment = ScalarCodes.alignment(operand.dwords());
    } else if (operand.isVector() && target.has(Feature.ALIGNED_VGPR_TUPLES)) {
      alignment = 2;
    }
    if (operand.index() % alignment != 0) {
      throw new AssemblyException(
          given.column(), "misaligned tuple: it must start at a multiple of " + alignment);
    }
  }

  private static void checkAgreement(List<Given> givens, Instruction decoded) {
    List<Operand> unmatched = new ArrayList<>(decoded.operands());
    for (Given given : givens) {
      Operand actual =
          unmatched.stream().filter(each -> each.role() == given.role()).findFirst().orElse(null);
      unmatched.remove(actual);
      String problem = disagreement(given, actual);
      if (problem != null) {
        throw new AssemblyException(given.column(), problem);
      }
    }
    if (unmatched.stream().anyMatch(each -> each.role() == Role.ADDRESS) && !givens.isEmpty()) {
      for (Given given : givens) {
        if (given.role() == Role.ADDRESS) {
          throw new AssemblyException(given.column(), "this address needs more registers");
        }
      }
    }
  }

  private static @Nullable String disagreement(Given given, @Nullable Operand actual) {
    Operand written = given.operand();
    boolean isResult = given.role() == Role.DST;
    if (written == null) {
      String missing =
          isResult ? "with these modifiers there must be a destination" : "expected a register";
      return actual == null ? null : missing;
    } else if (actual == null) {
      return isResult
          ? "there is no destination with 'lds', nor in an atomic without glc, sc0 or a returning"
              + " th"
          : "with these operands and modifiers there is no such operand";
    } else if (written.isVector() && written.kind() != actual.kind()) {
      return "these operands must be all VGPRs or all AGPRs";
    }
    boolean sized = written.isVector() || written.kind() == Kind.SGPR;
    if (sized && written.dwords() != actual.dwords()) {
      return "expected "
          + actual.dwords()
          + (actual.dwords() == 1 ? " register" : " registers")
          + ", not "
          + written.dwords();
    }
    return null;
  }

  /** Vector instructions read scalar registers and literals over a bus of one or two values. */
  private static void checkConstantBus(List<Given> givens, Instruction decoded, Target target) {
    String name = decoded.name();
    boolean narrow = WIDE_SHIFTS.contains(name) && target.before(GFX12_5);
    int limit = target.before(GFX10) || narrow ? 1 : 2;
    Set<String> values = new LinkedHashSet<>();
    if (name.startsWith("v_div_fmas")) {
      values.add("vcc");
    } else if (name.startsWith("v_movrel") || name.startsWith("v_writelane")) {
      values.add("m0");
      limit += name.startsWith("v_writelane") ? 1 : 0;
    }
    for (Given given : givens) {
      Operand operand = given.operand();
      if (operand != null && !given.role().isDestination() && usesBus(operand)) {
        values.add(
            operand.kind() == Kind.LITERAL
                ? "a literal"
                : RegisterNames.text(operand).replace("vcc_lo", "vcc"));
        if (values.size() > limit) {
          throw new AssemblyException(
              given.column(),
              "too many constants: the constant bus carries %s here, but this reads %s"
                  .formatted(
                      limit == 1 ? "one value" : "two values", String.join(" and ", values)));
        }
      }
    }
  }

  private static boolean usesBus(Operand operand) {
    return switch (operand.kind()) {
      case SGPR, LITERAL -> operand.role() != Role.SRC3 && operand.role() != Role.SRC4;
      case SPECIAL -> operand.special() != SpecialSource.LDS_DIRECT;
      default -> false;
    };
  }
}
