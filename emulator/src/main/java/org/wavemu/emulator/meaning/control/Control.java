package org.wavemu.emulator.meaning.control;

import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.target.Generation;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Meaning;
import org.wavemu.emulator.lowering.MeaningTable;
import org.wavemu.emulator.lowering.Refusal;

/** The instructions that steer a wave rather than compute. */
public final class Control {
  private static final MeaningTable TABLE = new MeaningTable();

  static {
    Branches.define(TABLE);
    Barriers.define(TABLE);
    HardwareRegisters.define(TABLE);
    defineEnds();
    defineHints();
  }

  private Control() {}

  public static @Nullable Meaning find(String name) {
    return TABLE.find(name);
  }

  /** Whether the instruction at hand is a vector one that {@code s_setvskip} has turned off. */
  public static boolean skips(Lowering at) {
    return !at.instruction().format().isScalar()
        && at.target().before(Generation.GFX10)
        && (at.mode() >> HardwareRegisters.VSKIP & 1) != 0;
  }

  private static void defineEnds() {
    TABLE.define("s_endpgm s_endpgm_saved s_endpgm_ordered_ps_done", at -> at.flow().endWave());
    TABLE.define(
        "s_trap",
        at -> stop(at, FaultKind.TRAP, "the wave ran into trap " + (immediate(at) & 0xff)));
    TABLE.define("s_sendmsghalt", Control::halt);
    TABLE.define(
        "s_sethalt",
        at -> {
          if ((immediate(at) & 1) != 0) {
            halt(at);
          }
        });
    TABLE.define(
        "s_setkill",
        at -> {
          if ((immediate(at) & 1) != 0) {
            at.flow().endWave();
          }
        });
    TABLE.define(
        "s_code_end",
        _ -> {
          throw new Refusal(FaultKind.ILLEGAL_INSTRUCTION, "the wave ran past the end of its code");
        });
    TABLE.define(
        "v_illegal",
        _ -> {
          throw new Refusal(FaultKind.ILLEGAL_INSTRUCTION, "a word of zeros is no instruction");
        });
    TABLE.define(
        "s_rfe_b64 s_rfe_restore_b64",
        _ -> {
          throw new Refusal(
              FaultKind.ILLEGAL_INSTRUCTION, "only a trap handler may return from a trap");
        });
  }

  /** These change when things happen, not what. The checks and the cycle model read them. */
  private static void defineHints() {
    Meaning nothing = _ -> {};
    TABLE.define(
        "s_waitcnt s_waitcnt_depctr s_waitcnt_vscnt s_waitcnt_vmcnt s_waitcnt_expcnt"
            + " s_waitcnt_lgkmcnt s_wait_alu s_wait_idle s_wait_event s_wait_loadcnt"
            + " s_wait_storecnt s_wait_samplecnt s_wait_bvhcnt s_wait_expcnt s_wait_dscnt"
            + " s_wait_kmcnt s_wait_xcnt s_wait_asynccnt s_wait_tensorcnt s_wait_loadcnt_dscnt"
            + " s_wait_storecnt_dscnt",
        nothing);
    TABLE.define(
        "s_nop s_clause s_delay_alu s_version s_setprio s_setprio_inc_wg s_icache_inv"
            + " s_set_inst_prefetch_distance s_sleep s_sleep_var s_monitor_sleep s_wakeup"
            + " s_wakeup_barrier",
        nothing);
    TABLE.define("s_sendmsg s_ttracedata s_ttracedata_imm s_incperflevel s_decperflevel", nothing);
  }

  private static void halt(Lowering at) {
    stop(at, FaultKind.DEADLOCK, "the wave halts, and no debugger is there to resume it");
  }

  private static void stop(Lowering at, FaultKind kind, String message) {
    int pc = at.pc();
    at.perform(wave -> {
      throw new FaultException(wave.fault(kind, pc, wave.exec(), message));
    });
    at.flow().endBlock();
  }

  static int immediate(Lowering at) {
    return at.instruction().get(Modifier.SIMM16);
  }
}
