package org.wavemu.emulator.timing.issue;

import java.util.regex.Pattern;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.check.hazards.Passes;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;

/** The rates of a GPU's instructions. */
final class Costs {
  private static final int CYCLES_PER_SLEEP = 64;
  private static final int CYCLES_PER_MFMA_PASS = 4;
  private static final Pattern MULTIPLICATION =
      Pattern.compile("v_(mul_(lo|hi)_[iu]32|mad_.*[iu]64_[iu]32|m?qsad_.*|mul_u64)");
  private static final Pattern WIDE_SHIFT = Pattern.compile("v_([la]sh.*_[bi]64|swap.*)");
  private static final Pattern F64_MULTIPLICATION =
      Pattern.compile("v_(fmac?|mul|div_fmas|trig_preop)_f64");

  /** What VOPD can pair, which the same two ALUs also run for a whole wave64 in one pass. */
  private static final Pattern PAIRABLE =
      Pattern.compile(
          "v_((fma(c|ak|mk)?|mul|add|sub|subrev|min|max)(_num)?_f32|(mov|and|lshlrev|cndmask)_b32"
              + "|add_nc_u32|dot2acc_.*)");

  private final Gpu gpu;
  private final Target target;
  private final int lanes;

  Costs(Gpu gpu, Target target, int lanes) {
    this.gpu = gpu;
    this.target = target;
    this.lanes = lanes;
  }

  Cost of(Operation operation) {
    if (operation.is(Trait.MFMA)) {
      return mfma(operation);
    } else if (operation.is(Trait.WMMA)) {
      int cycles = wmmaCycles(operation.instruction().name());
      return new Cost(Unit.MATRIX, 1, cycles, 0, cycles, false);
    } else if (operation.is(Trait.VALU)) {
      return vector(operation);
    } else if (operation.is(Trait.SALU)) {
      return scalar(operation);
    }
    Unit unit =
        operation.is(Trait.SMEM)
            ? Unit.SCALAR_MEMORY
            : operation.is(Trait.LDS) ? Unit.LDS : Unit.VECTOR_MEMORY;
    return Cost.of(unit, gpu.cadence());
  }

  private Cost scalar(Operation operation) {
    int turn = gpu.cadence();
    String name = operation.instruction().name();
    int immediate = operation.instruction().get(Modifier.SIMM16);
    if (operation.is(Trait.BRANCH) || operation.is(Trait.JUMP)) {
      return new Cost(Unit.BRANCH, gpu.whole(Parameter.BRANCH_UNTAKEN), turn, 0, 0, false);
    }
    return switch (name) {
      case "s_delay_alu", "s_waitcnt_depctr" -> Cost.of(Unit.HINT, 0);
      case "s_barrier", "s_barrier_wait" -> Cost.of(Unit.BARRIER, turn);
      case "s_nop" -> Cost.of(Unit.CONTROL, turn * (1 + (immediate & (gpu.isGcn() ? 15 : 127))));
      case "s_sleep" -> Cost.of(Unit.CONTROL, turn + CYCLES_PER_SLEEP * (immediate & 127));
      default -> {
        if (operation.is(Trait.PROGRAM_CONTROL) || operation.is(Trait.WAIT)) {
          yield Cost.of(Unit.CONTROL, turn);
        }
        int busy = gpu.isGcn() || !name.startsWith("s_mul") ? turn : 2;
        yield new Cost(Unit.SCALAR, turn, busy, 0, busy, false);
      }
    };
  }

  private Cost vector(Operation operation) {
    String name = operation.instruction().name();
    boolean paired = target.atLeast(Generation.GFX11) && PAIRABLE.matcher(name).matches();
    boolean twoPasses = !gpu.isGcn() && lanes == 64 && !paired;
    if (operation.is(Trait.TRANS) && !name.endsWith("f64")) {
      int cycles = gpu.whole(Parameter.TRANS_CYCLES);
      int latency = gpu.whole(Parameter.TRANS_LATENCY);
      return gpu.isGcn()
          ? new Cost(Unit.TRANSCENDENTAL, cycles, cycles, 0, latency, false)
          : new Cost(Unit.TRANSCENDENTAL, 1, 1, cycles, latency, twoPasses);
    }
    int cycles = vectorCycles(operation, name);
    int latency = gpu.whole(Parameter.VALU_LATENCY) + cycles - gpu.cadence();
    return new Cost(Unit.VECTOR, cycles, cycles, 0, latency, twoPasses);
  }

  private int vectorCycles(Operation operation, String name) {
    if (name.contains("f64")) {
      return gpu.whole(
          operation.is(Trait.TRANS)
              ? Parameter.F64_TRANS_CYCLES
              : F64_MULTIPLICATION.matcher(name).matches()
                  ? Parameter.F64_FMA_CYCLES
                  : Parameter.F64_ADD_CYCLES);
    } else if (WIDE_SHIFT.matcher(name).matches()) {
      return gpu.whole(Parameter.SHIFT64_CYCLES);
    }
    boolean slowFma = name.equals("v_fma_f32") && !target.has(Feature.FAST_FMA_F32);
    return slowFma || MULTIPLICATION.matcher(name).matches()
        ? gpu.whole(Parameter.MULTIPLY_CYCLES)
        : gpu.cadence();
  }

  /** The figures are those of AMD's matrix instruction calculator. */
  private Cost mfma(Operation operation) {
    int cycles = CYCLES_PER_MFMA_PASS * Passes.of(operation, target);
    if (operation.is(Trait.DGEMM_4X4)
        || (operation.is(Trait.DGEMM_16X16) && target.has(Feature.GFX950_INSTS))) {
      cycles *= 2;
    }
    boolean slowIssue = operation.is(Trait.SPARSE) || !target.has(Feature.GFX90A_INSTS);
    int issue = (slowIssue ? 2 : 1) * gpu.cadence();
    return new Cost(
        Unit.MATRIX, issue, operation.is(Trait.XDL) ? issue : cycles, cycles, cycles, false);
  }

  private int wmmaCycles(String name) {
    if (target.before(Generation.GFX12)) {
      return name.endsWith("iu4") ? 16 : 32;
    }
    boolean halves = name.endsWith("f16");
    return halves && target.before(Generation.GFX12_5) ? 16 : 8;
  }
}
