package org.wavemu.emulator.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Judge;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.kernels.cases.Case;
import org.wavemu.testing.Project;

/** The broken kernels of the corpus stop at the right instruction, and their fixed twins pass. */
class FaultCasesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bounds-one-past-end          | global_store_b32 v1, v2  |                       |
          deadlock-wait-without-signal | s_barrier_wait           |                       |
          hazard-mfma-result           | v_cvt_u32_f32_e32 v8, v5 | v_mfma_f32_16x16x16   | s_nop 0
          hazard-sgpr-rewrite          | v_add_nc_u32_e32 v2, s8  | s_mov_b32 s8, 0x64    | depctr_sa_sdst(0)
          hazard-valu-dpp              | v_mov_b32_dpp v3, v2     | v_add_u32_e32 v2      | s_nop 0
          illegal-newer-opcode         | .long 0x76060502         |                       |
          launch-vgprs-times-waves     |                          |                       |
          race-barrier-before-store-lands | ds_load_b32 v4        | ds_store_b32 v1, v2   | s_wait_dscnt 0x0
          race-lds-no-barrier          | ds_write_b32 v1, v2      | ds_read_b32 v4        | barrier
          reglimit-agpr                | v_accvgpr_write_b32 a4   |                       | next_free_vgpr
          reglimit-tuple-tail          | global_load_dwordx4      |                       | next_free_vgpr
          steps-counter-skips-zero     |                          |                       | steps
          trap-failed-assert           | s_trap 2                 |                       |
          wait-flat-two-counters       | global_store_b32 v1, v4  | flat_load_b32 v4      | lgkmcnt(0)
          wait-loop-carried            | v_add_u32_e32 v3, v3, v2 | global_load_dword v2, v4 | vmcnt(0)
          wait-smem-out-of-order       | v_mul_u32_u24_e32 v2, s8 | s_load_dword s8       | lgkmcnt(0)
          wait-split-counters          | global_store_b32 v1, v4  | ds_load_b32 v4        | s_wait_dscnt 0x0
          wait-vmcnt-off-by-one        | v_add_u32_e32 v5, v2, v3 | global_load_dword v3  | vmcnt(1)
          """)
  void stopsAtTheRightInstruction(String name, String instruction, String other, String cure) {
    LoadedCase broken = load(name + ".broken");
    Fault fault = broken.launchAll().getFirst();

    assertThat(fault.kind()).hasToString(broken.spec().expect().fault());
    if (instruction != null) {
      assertThat(fault.site().instruction()).startsWith(instruction);
    }
    if (other != null) {
      assertThat(fault.other().instruction()).startsWith(other);
    }
    if (cure != null) {
      assertThat(fault.cure()).contains(cure);
    }
    assertThat(Judge.run(load(name + ".fixed")).status()).isEqualTo(Verdict.Status.PASS);
  }

  private static LoadedCase load(String name) {
    Case spec = Case.read(Project.path("corpus/faults/" + name + ".case.toml"));
    Builds builds = Builds.standard();
    return new LoadedCase(spec, builds.build(spec, builds.first(spec)), Options.defaults());
  }
}
