package org.wavemu.emulator.check.sequence;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.NULL;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_LO;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.wavemu.decoder.instruction.Extension;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.HardwareRegister;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.instruction.SpecialSource;
import org.wavemu.decoder.instruction.ValueType;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.wave.Layout;

/** Lists the registers that an instruction uses, named or not. */
final class Spans {
  private static final int SDWA_PRESERVE = 2;

  private final List<Span> spans = new ArrayList<>();
  private final Target target;
  private final int maskRegisters;
  private final long traits;

  private Spans(Target target, int lanes, long traits) {
    this.target = target;
    this.maskRegisters = lanes / 32;
    this.traits = traits;
  }

  static List<Span> of(Target target, int lanes, Lowered lowered, long traits) {
    var spans = new Spans(target, lanes, traits);
    Instruction instruction = lowered.instruction();
    if (instruction.name().contains("rel")) {
      // Only the meaning knows where M0 moved the operands.
      spans.addEach(lowered.reads(), Use.FIRST_SOURCE);
      spans.addEach(lowered.writes(), Use.RESULT);
    } else {
      for (Instruction half = instruction; half != null; half = half.second()) {
        spans.addOperands(half);
      }
      spans.addImplied(instruction);
    }
    if (lowered.reads().get(Layout.SCC)) {
      spans.add(Use.OTHER_SOURCE, Layout.SCC, 1);
    }
    if (lowered.writes().get(Layout.SCC)) {
      spans.add(Use.IMPLIED_RESULT, Layout.SCC, 1);
    }
    return List.copyOf(spans.spans);
  }

  private void addOperands(Instruction instruction) {
    boolean swaps = instruction.name().contains("_swap_b") && is(Trait.VALU);
    for (Operand operand : instruction.operands()) {
      int first = operand.index();
      switch (operand.kind()) {
        case SGPR -> {}
        case VGPR -> first += Span.VGPRS;
        case AGPR -> first += Span.AGPRS;
        case SPECIAL -> {
          addSpecial(operand.special());
          continue;
        }
        case INLINE_CONSTANT, LITERAL, NULL -> {
          continue;
        }
      }
      int count = operand.dwords();
      Use use = use(instruction, operand);
      int halves = halves(instruction, operand);
      spans.add(new Span(use, first, first + count, halves));
      if (swaps) {
        spans.add(
            new Span(use.writes() ? Use.OTHER_SOURCE : Use.RESULT, first, first + count, halves));
      } else if (operand.role() == Role.DST && is(Trait.SPARSE)) {
        add(Use.THIRD_SOURCE, first, count);
      } else if (operand.role() == Role.DST && operand.isVector() && keepsPart(instruction)) {
        add(Use.KEPT, first, count);
      }
    }
  }

  private Use use(Instruction instruction, Operand operand) {
    return switch (operand.role()) {
      case DST, SDST -> Use.RESULT;
      case SRC0 -> Use.FIRST_SOURCE;
      case SRC1 -> Use.SECOND_SOURCE;
      case SRC2 -> {
        if (operand.type() == ValueType.LANE_MASK) {
          yield instruction.has(Role.SDST) ? Use.CARRY_IN : Use.MASK;
        }
        yield is(Trait.SPARSE) ? Use.OTHER_SOURCE : Use.THIRD_SOURCE;
      }
      case DATA0, DATA1 -> Use.DATA;
      case SRC3, SRC4 -> Use.SCALE;
      case ADDRESS, SBASE, RESOURCE, SAMPLER, SOFFSET -> Use.OTHER_SOURCE;
    };
  }

  private boolean keepsPart(Instruction instruction) {
    if (instruction.extension() == Extension.SDWA) {
      return instruction.get(Modifier.DST_UNUSED) == SDWA_PRESERVE;
    }
    // Up to gfx9, 16-bit opcodes that also have a short form clear the other half.
    boolean longOnly = instruction.opcode().format() == Format.VOP3;
    return is(Trait.SHIFTED_RESULT) || (longOnly && instruction.operand(Role.DST).type().is16Bit());
  }

  private int halves(Instruction instruction, Operand operand) {
    if (!operand.isVector() || operand.dwords() != 1) {
      return Span.WHOLE;
    }
    if (is(Trait.VALU)) {
      return halvesInAlu(instruction, operand);
    }
    String name = instruction.name();
    boolean oneValue = name.contains("8") || name.contains("16_") || name.endsWith("16");
    boolean narrow =
        operand.role() == Role.DST
            ? name.contains("_d16") && target.d16LoadsPreserveOtherHalf()
            : operand.role() == Role.DATA0 && name.contains("_store_") && oneValue;
    if (!narrow || name.endsWith("_xy") || is(Trait.LDS_TRANSFER)) {
      return Span.WHOLE;
    }
    return name.contains("_hi") ? Span.HIGH : Span.LOW;
  }

  /** Halves are registers of their own from gfx11. Before, a result counts as a whole one. */
  private int halvesInAlu(Instruction instruction, Operand operand) {
    boolean result = operand.role().isDestination();
    if ((result && target.before(Generation.GFX11)) || instruction.extension() == Extension.SDWA) {
      return Span.WHOLE;
    } else if (instruction.format() == Format.VOP3P) {
      String name = result ? instruction.name() : "";
      return name.contains("_mixlo_")
          ? Span.LOW
          : name.contains("_mixhi_") ? Span.HIGH : Span.WHOLE;
    }
    return !operand.type().is16Bit() ? Span.WHOLE : operand.high() ? Span.HIGH : Span.LOW;
  }

  private void addSpecial(SpecialSource source) {
    switch (source) {
      case VCCZ -> add(Use.ZERO_FLAG, VCC_LO, maskRegisters);
      case EXECZ -> add(Use.ZERO_FLAG, EXEC_LO, maskRegisters);
      case FLAT_SCRATCH_BASE_LO -> add(Use.OTHER_SOURCE, FLAT_SCRATCH_LO, 1);
      case FLAT_SCRATCH_BASE_HI -> add(Use.OTHER_SOURCE, FLAT_SCRATCH_HI, 1);
      default -> {}
    }
  }

  private void addImplied(Instruction instruction) {
    String name = instruction.name();
    if (is(Trait.VMEM) || is(Trait.LDS)) {
      add(Use.IMPLIED_EXEC, EXEC_LO, maskRegisters);
    } else if (is(Trait.DIV_FMAS)) {
      add(Use.MASK, VCC_LO, maskRegisters);
    } else if (is(Trait.VCCZ_BRANCH)) {
      add(Use.OTHER_SOURCE, VCC_LO, maskRegisters);
    } else if (is(Trait.SET_REGISTER) || is(Trait.GET_REGISTER)) {
      int id = HardwareRegister.unpack(instruction.get(Modifier.SIMM16)).id();
      add(Use.HARDWARE_REGISTER, Span.HARDWARE_REGISTERS + id, 1);
    } else if (name.startsWith("v_cmpx") || name.startsWith("v_cmpsx")) {
      add(Use.IMPLIED_RESULT, EXEC_LO, maskRegisters);
    } else if (name.contains("_saveexec_") || name.contains("_wrexec_")) {
      int count = name.endsWith("64") ? 2 : 1;
      add(Use.OTHER_SOURCE, EXEC_LO, count);
      add(Use.IMPLIED_RESULT, EXEC_LO, count);
    }
  }

  private void addEach(BitSet registers, Use use) {
    for (int n = registers.nextSetBit(0); n >= 0; n = registers.nextSetBit(n + 1)) {
      if (n < Layout.SCC || n >= Span.VGPRS) {
        add(use, n, 1);
      }
    }
  }

  private void add(Use use, int first, int count) {
    spans.add(Span.of(use, first, count));
  }

  private boolean is(Trait trait) {
    return (traits & trait.bit()) != 0;
  }
}
