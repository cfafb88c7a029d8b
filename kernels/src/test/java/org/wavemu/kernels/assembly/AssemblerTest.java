package org.wavemu.kernels.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.testing.Llvm;

class AssemblerTest {
  private static final Assembler GFX900 = new Assembler(Target.named("gfx900"));

  @TempDir Path directory;

  @Test
  void givesBytesAndLabelsWithNoPadding() {
    Assembly assembly =
        GFX900.assemble("top: s_nop 0\n  s_cbranch_scc0 done\n s_branch top\ndone: s_endpgm");

    assertThat(HexFormat.of().formatHex(assembly.code()))
        .isEqualTo("000080bf010084bffdff82bf000081bf");
    assertThat(assembly.labels()).isEqualTo(Map.of("top", 0, "done", 12));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        N = 3
        s_mov_b32 s0, N*4
        .set N, N+1
        s_mov_b32 s[N], -N
        v_mov_b32 v[N+1], N<<8
        """,
        """
        s_mov_b32 s1, end-start
        start: s_nop 0
        end: .long later
        .set later, 5
        """,
        """
        1: s_branch 1f
        s_branch 1b
        1: s_branch 1b
        s_branch -1
        """,
        """
        s_getpc_b64 s[0:1]
        .Lpc: s_add_u32 s0, s0, (.Lfar-.Lpc)&4294967295
        s_addc_u32 s1, s1, (.Lfar-.Lpc)>>32
        .Lfar: s_endpgm
        """,
        """
        s_add_u32 s0, s0, x@rel32@lo+4
        s_addc_u32 s1, s1, x@rel32@hi+12
        s_mov_b32 s2, x@abs32@lo
        s_mov_b32 s3, x@abs32@hi
        .data
        x: .quad x+4, x-.
        """,
        """
        s_nop 0
        .p2align 4
        .byte 1, -1, 'a'
        .balign 8, 0xee
        .short 0b11, 017
        .p2align 6,,4
        .p2alignl 5, 7
        """,
        """
        .ascii "a;b//c\\n\\101\\x42"
        .asciz ""
        .float 1.5, -inf
        .double 1e-3
        .fill 3, 2, 9
        .zero 2
        """,
        """
        /* one
        two */ s_nop 1 // three
        # four
        s_nop /* five */ 2 ; six
        """,
        """
        ds_read_b32 v7, v[.amdgcn.gfx_generation_number] offset:2*8
        s_mov_b64 s[10:11], vcc
        .long .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr
        """,
        """
        .pushsection .rodata
        .long 1
        .popsection
        s_nop 0
        .section .rodata
        .long 2
        .previous
        s_nop 1
        """
      })
  void loadsAsWhatLlvmAssembles(String text) throws IOException {
    assertSameAsLlvm(text);
  }

  @Test
  void randomExpressionsHaveLlvmsValues() throws IOException {
    var random = new Random(1);

    assertSameAsLlvm(
        Stream.generate(() -> ".quad " + expression(random, 4))
            .limit(500)
            .collect(Collectors.joining("\n")));
  }

  private static String expression(Random random, int depth) {
    if (depth == 0) {
      return Integer.toString(1 + random.nextInt(40));
    }
    String[] operators = {"+", "-", "*", "&", "|", "^", "==", "!=", "<", ">=", "&&", "||"};
    String left = expression(random, depth - 1);
    return switch (random.nextInt(5)) {
      case 0 -> "-~!+".charAt(random.nextInt(4)) + "(" + left + ")";
      case 1 ->
          left
              + " "
              + new String[] {"/", "%", "<<", ">>"}[random.nextInt(4)]
              + " "
              + expression(random, 0);
      default ->
          left
              + " "
              + operators[random.nextInt(operators.length)]
              + " "
              + expression(random, depth - 1);
    };
  }

  private void assertSameAsLlvm(String text) throws IOException {
    Path source = Files.writeString(directory.resolve("k.s"), text + "\n");
    Path output = directory.resolve("k.o");
    Llvm.run(
        "llvm-mc",
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=gfx900",
        "-filetype=obj",
        source,
        "-o",
        output);
    long base = 0x12_3456_7000L;

    assertThat(GFX900.assemble(text).toCodeObject().imageAt(base))
        .isEqualTo(CodeObjects.read(output, null).imageAt(base));
  }

  @Test
  void readsAFileAsWindowsSavesIt() {
    assertThat(GFX900.assemble("\uFEFF.TEXT\r\nk:\r\n\ts_endpgm\r\n").code())
        .isEqualTo(GFX900.assemble("s_endpgm").code());
  }

  @Test
  void eachInstructionKnowsItsLine() {
    CodeObject object =
        GFX900.assemble("\n s_mov_b32 s0, 1000\n; skip\nk: s_endpgm", "dir/k.s").toCodeObject();

    assertThat(object.lines().at(4).orElseThrow()).hasToString("k.s:2:2");
    assertThat(object.lines().at(8).orElseThrow()).hasToString("k.s:4:4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          loop: s_nop 0~  s_branch lopo           | 2:12: unknown label 'lopo'; did you mean 'loop'?
          a:~a:                                   | 2:1: 'a' is already defined
          s_branch far~.zero 200000~far:          | 1:10: the branch spans 50000 dwords
          .byte 1, 256                            | 1:10: expected a value from -128 to 255
          .long 1/0                               | 1:7: division by zero
          a = b~b = a~.long a                     | 3:7: the expression refers to itself
          .long x@rel23@lo                        | 1:7: unknown specifier
          .zero 1<<40                             | 1:7: the output is larger than the limit
          .macro m                                | 1:1: .macro needs clang
          .amdgcn_target "gfx1100"                | 1:16: the file is written for gfx1100
          k:~.amdhsa_kernel k                     | 2:16: the block has no .end_amdhsa_kernel
          k:~.amdhsa_kernel k~.end_amdhsa_kernel  | 2:16: the kernel needs .amdhsa_next_free_vgpr
          .amdhsa_kernel k~ .amdhsa_tg_split 1    | 2:2: gfx900 has no .amdhsa_tg_split
          .amdgpu_metadata~a: [~b: }~.end_amdgpu_metadata | 3:4: invalid YAML
          s_nop 0~k:  v_fmac_f32 v0, v1, v2       | 2:5:
          """)
  void anErrorGivesLineColumnAndCause(String lines, String message) {
    assertThatThrownBy(() -> GFX900.assemble(lines.replace('~', '\n'), "k.s"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("k.s:" + message);
  }
}
