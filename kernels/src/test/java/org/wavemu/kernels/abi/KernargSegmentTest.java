package org.wavemu.kernels.abi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wavemu.kernels.abi.ArgumentValue.local;
import static org.wavemu.kernels.abi.ArgumentValue.pointer;
import static org.wavemu.kernels.abi.ArgumentValue.scalar;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObjects;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.testing.Llvm;

class KernargSegmentTest {
  private static final Grid GRID = Grid.of(new long[] {1000, 6}, new long[] {64, 2});

  @TempDir Path directory;

  private Kernel compiled() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("k.cl"),
            """
            kernel void k(char c, global long *out, local char *bytes, local float4 *rows) {
              local short fixed[3];
              __asm__ volatile("" :: "s"(fixed), "s"(__builtin_amdgcn_implicitarg_ptr()));
            }
            """);
    Path output = directory.resolve("k.o");
    Llvm.run(
        "clang",
        "--target=amdgcn-amd-amdhsa",
        "-mcpu=gfx900",
        "-nogpulib",
        "-c",
        source,
        "-o",
        output);
    return CodeObjects.read(output, null).onlyKernel();
  }

  private static KernargSegment pack(Kernel kernel, ArgumentValue... values) {
    return KernargSegment.pack(kernel, GRID, List.of(values), 0, RuntimeAddresses.NONE);
  }

  @Test
  void placesExplicitAndHiddenArgumentsWhereTheAbiHasThem() throws IOException {
    KernargSegment segment =
        pack(compiled(), scalar(7, 1), pointer(0x1_0000_2000L), local(5), local(32));
    ByteBuffer bytes = ByteBuffer.wrap(segment.bytes()).order(LITTLE_ENDIAN);
    ByteBuffer hidden = bytes.slice(24, 256).order(LITTLE_ENDIAN);

    assertThat(bytes.get(0)).isEqualTo((byte) 7);
    assertThat(bytes.getLong(8)).isEqualTo(0x1_0000_2000L);
    assertThat(List.of(bytes.getInt(16), bytes.getInt(20))).containsExactly(6, 16);
    assertThat(segment.ldsBytes()).isEqualTo(48);
    assertThat(List.of(hidden.getInt(), hidden.getInt(), hidden.getInt()))
        .as("full groups")
        .containsExactly(15, 3, 1);
    assertThat(hidden.getLong())
        .as("group size, and remainder along x")
        .isEqualTo(0x0028_0001_0002_0040L);
    assertThat(hidden.getShort(64)).as("dimensions").isEqualTo((short) 2);
  }

  @Test
  void namesTheArgumentThatDoesNotFit() throws IOException {
    Kernel kernel = compiled();

    assertThatThrownBy(() -> pack(kernel, scalar(7, 1)))
        .hasMessageContainingAll("takes 4 arguments", "given 1");
    assertThatThrownBy(() -> pack(kernel, scalar(7, 4), pointer(0), local(1), local(1)))
        .hasMessageContaining("argument 1 (char) takes 1 bytes, and was given 4");
    assertThatThrownBy(() -> pack(kernel, scalar(7, 1), pointer(0), pointer(0), local(1)))
        .hasMessageContainingAll("argument 3", "local memory");
  }

  @Test
  void alignsNaturallyWithoutMetadata() {
    var descriptor = new KernelDescriptor(Target.named("gfx900"), new byte[KernelDescriptor.BYTES]);
    var kernel = new Kernel("k", 0, 0, descriptor, Optional.empty());

    assertThat(pack(kernel, scalar(1, 1), scalar(2, 2), pointer(3), scalar(4, 1)).bytes())
        .isEqualTo(
            HexFormat.of().parseHex("01000200" + "00000000" + "0300000000000000" + "04000000"));
  }

  @Test
  void theLastGroupIsPartial() {
    assertThat(GRID.groupCount()).isEqualTo(48);
    assertThat(GRID.groupSize(0, 14)).isEqualTo(64);
    assertThat(GRID.groupSize(0, 15)).isEqualTo(40);
    assertThatThrownBy(() -> Grid.of(1L << 32, 64)).hasMessageContaining("from 1 to 4294967295");
  }

  @Test
  void theDispatchPacketFollowsHsa() {
    assertThat(DispatchPacket.encode(GRID, 16, 256, 0xaa00, 0xbb00))
        .hasSize(64)
        .startsWith(
            HexFormat.of()
                .parseHex(
                    "02150200"
                        + "4000020001000000"
                        + "e80300000600000001000000"
                        + "1000000000010000"
                        + "00aa000000000000"
                        + "00bb000000000000"));
  }
}
