package org.wavemu.emulator.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wavemu.decoder.instruction.AssemblyException;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.target.Target;

/** Holds the cycles between a lone wave's instructions against thread traces of real GPUs. */
class IssueGapTest {
  private static final String SETUP =
      "v_mov_b32 v2, 0\nv_mov_b32 v3, 0\ns_cmp_eq_u32 0, 0\ns_nop 15\ns_nop 15\n";

  /** An instruction of each class that the traces name. It writes v[D] and reads v[S]. */
  private static final Map<String, String> EXAMPLES =
      Map.ofEntries(
          Map.entry("VALUINST", "v_and_b32 v[D], 0, v[S]"),
          Map.entry("VALUB_2", "v_lshlrev_b64 v[D:D+1], 2, v[S:S+1]"),
          Map.entry("VALUB_4", "v_mul_lo_u32 v[D], v[S], v[S]"),
          Map.entry("VALUT_4", "v_rcp_f32 v[D], v[S]"),
          Map.entry("VALU_SCL_TRANS", "v_s_rcp_f32 s[D], s4"),
          Map.entry("WMMA_16", "v_wmma_f32_16x16x16_f16 v[D+24:D+31], v[56:59], v[60:63], 0"),
          Map.entry("WMMA_8", "v_wmma_f32_16x16x16_fp8_fp8 v[D+24:D+31], v[56:57], v[60:61], 0"),
          Map.entry("SALU", "s_mov_b32 s[D], 1"),
          Map.entry("SALU_2", "s_mul_i32 s[D], s4, 3"),
          Map.entry("IMMEDIATE", "s_nop 0"),
          Map.entry("WAIT", "s_waitcnt lgkmcnt(0)"),
          Map.entry("MESSAGE", "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)"),
          Map.entry("JUMP", "s_cbranch_scc1 1\ns_nop 0"),
          Map.entry("JUMP_NO", "s_cbranch_scc0 0"),
          Map.entry("BARRIER", "s_barrier"),
          Map.entry("BARRIER_SIGNAL", "s_barrier_signal -1"),
          Map.entry("SMEM", "s_load_b32 s[D], s[4:5], 0"),
          Map.entry("LDS_RD", "ds_load_b32 v[D], v2"),
          Map.entry("LDS_WR_2", "ds_store_b32 v2, v[S]"),
          Map.entry("VMEM_RD_1", "global_load_b32 v[D], v2, s[4:5]"),
          Map.entry("VMEM_RD_2", "global_load_b64 v[D:D+1], v2, s[4:5]"),
          Map.entry("VMEM_WR_2", "global_store_b32 v2, v[S], s[4:5]"),
          Map.entry("VMEM_WR_3", "global_store_b64 v2, v[S:S+1], s[4:5]"),
          Map.entry("VMEM_WR_6", "global_store_b128 v2, v[S:S+3], s[4:5]"));

  /**
   * Every kernel is made from the row's two classes alone. So a row whose usual gap came from
   * something else in the traced program, such as a dependence through an SGPR, counts as missed.
   */
  @Test
  void mostGapsOfRdnaAreWithinOneCycle() {
    double all = 0;
    double reproduced = 0;
    for (Map<String, String> row : Hardware.table("sqtt-issue-gaps")) {
      if (row.get("alone").equals("yes") && !row.get("target").equals("gfx950")) {
        long gap = new Microkernel(row.get("target"), SETUP + pair(row)).lastGap();
        boolean close = Math.abs(gap - Long.parseLong(row.get("mode"))) <= 1;
        all += Hardware.number(row, "samples");
        reproduced += close ? Hardware.number(row, "samples") : 0;
        if (!close && Boolean.getBoolean("wavemu.verbose")) {
          System.out.println(gap + " for " + new TreeMap<>(row));
        }
      }
    }
    System.out.printf("issue gaps: %.1f%% of %.0f%n", 100 * reproduced / all, all);
    assertThat(reproduced / all).isGreaterThanOrEqualTo(0.85);
  }

  private static String pair(Map<String, String> row) {
    boolean dependent = row.get("vgpr_dependent").equals("yes");
    // Compilers announce a dependence between two plain vector instructions.
    boolean announced = dependent && row.get("second").matches("VALU(INST|B_.)");
    return example(row.get("first"), 8, 20)
        + (announced ? "\ns_delay_alu instid0(VALU_DEP_1)\n" : "\n")
        + example(row.get("second"), 16, dependent ? 8 : 20);
  }

  private static String example(String token, int destination, int source) {
    return EXAMPLES
        .get(token.replace("SGMEM", "VMEM").replace("SMEM_RD", "SMEM"))
        .replaceAll("\\bD\\b", String.valueOf(destination))
        .replaceAll("\\bS\\b", String.valueOf(source));
  }

  /** The figures are the usual gaps in tinygrad's thread traces, and for gfx900 CLRX's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gfx1100 | 1  | v_mov_b32 v1, 0; v_add_f32 v1, v1, v1",
        "gfx1100 | 5  | v_mov_b32 v1, 0; s_delay_alu instid0(VALU_DEP_1); v_add_f32 v1, v1, v1",
        "gfx1100 | 4  | s_delay_alu instid0(NO_DEP) / instskip(SKIP_1) / instid1(VALU_DEP_2);"
            + " v_mov_b32 v1, 0; v_mov_b32 v4, 0; v_add_f32 v1, v1, v1",
        "gfx1100 | 17 | v_mov_b32 v1, 0; ds_store_b32 v2, v1",
        "gfx1100 | 32 | ds_load_b32 v1, v2; s_waitcnt lgkmcnt(0)",
        "gfx1100 | 9  | s_add_u32 s8, s4, 0; v_add_nc_u32 v1, s8, v2",
        "gfx1100 | 5  | v_add_co_u32 v1, vcc_lo, v2, v2; s_mov_b32 s8, 0",
        "gfx1100 | 12 | global_load_b32 v1, v2, s[4:5]; v_mov_b32 v2, 0",
        "gfx1100 | 27 | s_branch 1; s_nop 0; v_mov_b32 v1, 0",
        "gfx1201 | 10 | s_cmp_eq_u32 0, 1; s_cbranch_scc1 0",
        "gfx1201 | 9  | s_mov_b32 s8, 0; s_wait_alu 0xfffe; s_add_u32 s8, s8, 1",
        "gfx1201 | 4  | v_rcp_f32 v1, v2; v_rcp_f32 v4, v2",
        "gfx950  | 4  | v_mov_b32 v1, 0; v_add_f32 v1, v1, v1",
        "gfx950  | 12 | v_mov_b32 v1, 0; ds_write_b32 v2, v1",
        "gfx950  | 8  | s_cmp_eq_u32 0, 1; s_cbranch_scc1 0",
        "gfx950  | 20 | s_branch 1; s_nop 0; v_mov_b32 v1, 0",
        "gfx900  | 16 | v_mul_lo_u32 v1, v2, v2; v_mov_b32 v4, 0",
        "gfx900  | 16 | v_readfirstlane_b32 s8, v2; s_mov_b32 s9, 0"
      })
  void aGapIsAsMeasured(String target, long gap, String body) {
    String text = SETUP + body.replace(';', '\n').replace('/', '|');
    assertThat(new Microkernel(target, text).lastGap()).isEqualTo(gap);
  }

  @Test
  void aChainIssuesFreelyUntilTheQueueOfTheAluIsFull() {
    for (Map<String, String> row : Hardware.table("rdna3-valu-chains")) {
      if (row.get("pattern").equals("chain")) {
        String adds = "v_add_f32 v1, v1, v1\n".repeat(Integer.parseInt(row.get("n")) - 1);
        List<Long> issues = new Microkernel("gfx1100", "v_mov_b32 v1, 1.0\n" + adds).issues();
        assertThat(
                IntStream.range(1, issues.size())
                    .mapToObj(i -> "" + (issues.get(i) - issues.get(i - 1))))
            .containsExactly(row.get("issue_gaps").split(" ", -1));
      }
    }
  }

  @Test
  void matrixInstructionsFollowEachOtherAtAmdsRates() {
    Map<String, String> targets =
        Map.of(
            "cdna1", "gfx908", "cdna2", "gfx90a", "cdna3", "gfx942", "cdna4", "gfx950", "rdna3",
            "gfx1100", "rdna4", "gfx1201");
    int checked = 0;
    for (Map<String, String> row : Hardware.table("matrix-cycles")) {
      String target = targets.get(row.get("arch"));
      Optional<String> text = spell(Target.named(target), row.get("opcode"));
      if (text.isPresent()) {
        long gap = new Microkernel(target, (text.get() + "\n").repeat(16)).lastGap();
        assertThat(gap).as(text.get()).isEqualTo(Long.parseLong(row.get("cycles")));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  /** Finds the sizes of operands with which an opcode assembles. */
  private static Optional<String> spell(Target target, String opcode) {
    var assembler = new InstructionAssembler(target, target.defaultWaveSize());
    String file = target.name().equals("gfx908") ? "a" : "v";
    for (int result = 1; result <= 32; result *= 2) {
      for (int a = 1; a <= 8; a *= 2) {
        for (int b = a; b <= 2 * a; b *= 2) {
          String text =
              "%s %s[0:%d], v[32:%d], v[40:%d], %s"
                  .formatted(
                      opcode,
                      file,
                      result - 1,
                      31 + a,
                      39 + b,
                      opcode.startsWith("v_sm") || opcode.startsWith("v_sw") ? "v60" : "0");
          try {
            assembler.assemble(text);
            return Optional.of(text);
          } catch (AssemblyException _) {
            // The next sizes may fit.
          }
        }
      }
    }
    return Optional.empty();
  }
}
