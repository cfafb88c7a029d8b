package org.wavemu.kernels.object;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wavemu.decoder.InputException;
import org.wavemu.testing.Llvm;

class CodeObjectTest {
  private static final long BASE = 0x7f12_ffff_f000L;

  @TempDir Path directory;

  private CodeObject linked(String flags) {
    return CodeObjects.read(Samples.linked(directory.resolve("k.hsaco"), flags), null);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6})
  void loadsVariablesWithTheirRelocations(int version) {
    CodeObject object = linked("--offload-arch=gfx900 -mcode-object-version=" + version);

    assertThat(object.version()).isEqualTo(version);
    assertVariablesAreLoaded(object);
  }

  @Test
  void linksARelocatableObject() {
    CodeObject object =
        CodeObjects.read(Samples.relocatable(directory.resolve("k.o"), "gfx1100", "-g"), null);

    assertVariablesAreLoaded(object);
    assertThat(object.kernels())
        .hasSize(3)
        .allSatisfy(kernel ->
            assertThat(object.functionAt(kernel.entry() + 4).orElseThrow().name())
                .isEqualTo(kernel.name()));
    assertThat(object.lines().at(object.kernel("clear").entry()).orElseThrow().line())
        .isEqualTo(22);
  }

  private static void assertVariablesAreLoaded(CodeObject object) {
    ByteBuffer image = ByteBuffer.wrap(object.imageAt(BASE)).order(LITTLE_ENDIAN);
    Symbol zeros = object.variable("zeros");

    long second = image.getLong((int) object.variable("second").address());

    assertThat(second).isEqualTo(BASE + object.variable("table").address() + 4);
    assertThat(image.getInt((int) (second - BASE))).isEqualTo(20);
    assertThat(image.slice((int) zeros.address(), (int) zeros.size()))
        .isEqualTo(ByteBuffer.allocate(400));
  }

  @Test
  void reachesASymbolThroughTheGlobalOffsetTable() throws IOException {
    CodeObject object =
        assemble("s_add_u32 s0, s0, x@gotpcrel32@lo\n.data\n.long 0\n.globl x\nx: .long 7");
    ByteBuffer image = ByteBuffer.wrap(object.imageAt(BASE)).order(LITTLE_ENDIAN);

    assertThat(image.getLong(4 + image.getInt(4))).isEqualTo(BASE + object.variable("x").address());
  }

  @Test
  void namesASymbolThatIsNotDefined() throws IOException {
    CodeObject object = assemble("s_add_u32 s0, s0, missing@rel32@lo+4");

    assertThatThrownBy(() -> object.imageAt(BASE))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("undefined symbol 'missing'");
  }

  private CodeObject assemble(String text) throws IOException {
    Path output = directory.resolve("k.o");
    Path source = Files.writeString(directory.resolve("k.s"), text);
    Llvm.run(
        "llvm-mc",
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=gfx900",
        "-filetype=obj",
        source,
        "-o",
        output);
    return CodeObjects.read(output, null);
  }

  @Test
  void findsKernelsByAnyFormOfTheirName() {
    CodeObject object = linked("--offload-arch=gfx1100");
    String mangled = "_ZN4blas5scaleIfLi64EEEvPT_S1_";

    assertThat(object.kernel("clear").name()).isEqualTo("_Z5clearPcs");
    assertThat(object.kernel(mangled).name()).isEqualTo(mangled);
    assertThat(object.kernel("blas::scale<float,64>").name()).isEqualTo(mangled);
    assertThat(object.kernel("scale<float, 64>(float *, float)").name()).isEqualTo(mangled);
    assertThatThrownBy(() -> object.kernel("scale"))
        .hasMessageContainingAll("2 kernels", "scale<double, 64>");
    assertThatThrownBy(() -> object.kernel("claer")).hasMessageContaining("did you mean 'clear'");
    assertThatThrownBy(object::onlyKernel).hasMessageContaining("name one of its 3 kernels");
  }

  @Test
  void decodesADescriptor() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("k.s"),
            """
            k: s_endpgm
            .rodata
            .amdhsa_kernel k
              .amdhsa_group_segment_fixed_size 512
              .amdhsa_private_segment_fixed_size 48
              .amdhsa_uses_dynamic_stack 1
              .amdhsa_user_sgpr_dispatch_ptr 1
              .amdhsa_user_sgpr_kernarg_segment_ptr 1
              .amdhsa_user_sgpr_kernarg_preload_length 3
              .amdhsa_user_sgpr_kernarg_preload_offset 2
              .amdhsa_user_sgpr_count 9
              .amdhsa_enable_private_segment 1
              .amdhsa_system_sgpr_workgroup_id_z 1
              .amdhsa_system_vgpr_workitem_id 1
              .amdhsa_float_round_mode_16_64 1
              .amdhsa_fp16_overflow 1
              .amdhsa_next_free_vgpr 30
              .amdhsa_next_free_sgpr 12
              .amdhsa_accum_offset 12
            .end_amdhsa_kernel
            """);
    Path output = directory.resolve("k.hsaco");
    Llvm.run("clang", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", source, "-o", output);

    KernelDescriptor descriptor = CodeObjects.read(output, null).onlyKernel().descriptor();

    assertThat(descriptor)
        .returns(512, KernelDescriptor::ldsBytes)
        .returns(48, KernelDescriptor::scratchBytes)
        .returns(true, KernelDescriptor::usesDynamicStack)
        .returns(3, KernelDescriptor::preloadDwords)
        .returns(2, KernelDescriptor::preloadOffsetDwords)
        .returns(9, KernelDescriptor::userSgprCount)
        .returns(2, KernelDescriptor::workItemIds)
        .returns(0x8003c4, KernelDescriptor::initialMode)
        .returns(12, KernelDescriptor::vgprs)
        .returns(20, KernelDescriptor::agprs)
        .returns(24, KernelDescriptor::sgprs)
        .returns(64, KernelDescriptor::waveSize);
    assertThat(descriptor.userSgprs())
        .containsExactly(UserSgpr.DISPATCH_PTR, UserSgpr.KERNARG_SEGMENT_PTR);
    assertThat(descriptor.systemSgprs())
        .containsExactly(SystemSgpr.WORKGROUP_ID_X, SystemSgpr.WORKGROUP_ID_Z);
  }
}
