package org.wavemu.decoder.instruction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.instruction.LlvmMc.Answer;
import org.wavemu.decoder.target.Target;

class InstructionAssemblerTest {
  @TempDir Path directory;

  private static InstructionAssembler assembler(String name) {
    Target target = Target.named(name);
    return new InstructionAssembler(target, target.defaultWaveSize());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx700", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201", "gfx1250"})
  void takesWhatPeopleWriteAsLlvmDoes(String name) throws Exception {
    Target target = Target.named(name);
    List<String> lines = Table.lines("handwritten.txt");
    List<Answer> answers = new LlvmMc(target, target.defaultWaveSize(), directory).assemble(lines);

    List<String> differences = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String ours = LlvmAgreementTest.ourBytes(assembler(name), lines.get(i));
      if (answers.get(i).isValid() && !ours.equals(answers.get(i).hex())) {
        differences.add(lines.get(i) + "  LLVM: " + answers.get(i).hex() + "  ours: " + ours);
      }
    }
    assertThat(differences).isEmpty();
    assertThat(answers.stream().filter(Answer::isValid).count()).isGreaterThan(lines.size() / 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          gfx900;  v_mov_b23 v0, v1;                      1;  did you mean 'v_mov_b32'
          gfx900;  v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0; 1;  not an instruction of gfx900
          gfx900;  global_load_b32 v0, v[0:1], off;       1;  spells global_load_b32 as global_load_dword
          gfx1100; v_add_f32_sdwa v0, v1, v2;             1;  has no _sdwa form on gfx1100
          gfx900;  v_add_f32 v0, s1, s2;                  19; constant bus carries one value
          gfx1100; v_fma_f32 v0, s1, s2, s3;              23; constant bus carries two values
          gfx1100; v_fma_f32 v0, 100, 200, v1;            20; room for one literal
          gfx900;  v_fma_f32 v0, 100, v1, v2;             15; only an inline constant fits
          gfx900;  s_mov_b64 s[1:2], 0;                   11; misaligned tuple
          gfx90a;  v_add_f64 v[1:2], v[2:3], v[4:5];      11; misaligned tuple
          gfx900;  s_mov_b64 s0, 0;                       11; expected 2 registers, not 1
          gfx900;  s_mov_b32 s102, 0;                     11; this target has no s102
          gfx900;  s_mov_b32 s0, v0;                      15; expected a scalar register or a constant
          gfx900;  v_mov_b32 v256, 0;                     11; the last such register is v255
          gfx900;  v_add_f64 v[255:256], 0, 0;            11; the last such register is v255
          gfx900;  v_and_b32 v0, -v1, v2;                 15; cannot be negated
          gfx900;  v_add_f32 v0, v1;                      17; too few operands
          gfx900;  v_mov_b32 v0, v1, v2;                  19; too many operands
          gfx900;  v_mov_b32 v0, v1 row_share:1;          18; no DPP control row_share:1
          gfx900;  ds_read_b32 v0, v1 glc;                20; has no modifier 'glc'
          gfx900;  ds_read_b32 v0, v1 offset:65536;       27; from 0 to 65535
          gfx900;  s_waitcnt lgkmcnt(16);                 19; from 0 to 15
          gfx900;  s_branch nowhere;                      10; unknown symbol nowhere
          gfx900;  global_load_dword v0, v1, off;         23; expected 2 registers, not 1
          gfx900;  global_atomic_add v0, v[2:3], v1, off; 19; an atomic without glc
          gfx1100; v_cndmask_b32 v0, v1, v2, vcc;         27; expected 1 register, not 2
          gfx1100; v_dual_mul_f32 v0, v1, v2 :: v_dual_mul_f32 v3, v5, v7; 49; v1 and v5 are both in bank 1
          gfx1100; v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v2, v2;         41; one destination must be even
          gfx1100; v_dual_and_b32 v0, v1, v2 :: v_dual_mov_b32 v1, v2;     1;  cannot be the first half
          """)
  void anErrorGivesColumnAndCause(String target, String text, int column, String cause) {
    assertThatThrownBy(() -> assembler(target).assemble(text))
        .hasMessageContaining(cause)
        .extracting(error -> ((AssemblyException) error).column())
        .isEqualTo(column);
  }

  @Test
  void symbolsAreEvaluatedOrLeftAsFixups() {
    List<Fixup> fixups = new ArrayList<>();
    Expressions symbols =
        text -> text.equals("size * 2") ? OptionalLong.of(8) : OptionalLong.empty();
    InstructionAssembler assembler = assembler("gfx900");

    assertThat(assembler.assemble("ds_read_b32 v0, v1 offset:size * 2 gds", symbols, fixups::add))
        .isEqualTo(assembler.assemble("ds_read_b32 v0, v1 offset:8 gds"));
    assertThat(assembler.assemble("s_add_u32 s4, s4, f@rel32@lo+4", symbols, fixups::add))
        .hasSize(8);
    assembler.assemble("s_cbranch_scc0 .LBB0_1", symbols, fixups::add);

    assertThat(fixups)
        .containsExactly(
            new Fixup(Fixup.Kind.LITERAL32, 4, "f@rel32@lo+4", 19),
            new Fixup(Fixup.Kind.BRANCH, 0, ".LBB0_1", 16));
  }

  @Test
  void aPlainRegisterIsALowerHalf() {
    InstructionAssembler assembler = assembler("gfx1201");

    assertThat(assembler.assemble("v_add_f16 v0, v1, v2"))
        .isEqualTo(assembler.assemble("v_add_f16_e32 v0.l, v1.l, v2.l"));
    assertThat(assembler.assemble("v_fma_f16 v200, v1, v2, v3 op_sel:[1,0,0,1]"))
        .isEqualTo(assembler.assemble("v_fma_f16 v200.h, v1.h, v2.l, v3.l"));
  }
}
