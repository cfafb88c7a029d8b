package org.wavemu.kernels.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarmlessFlagsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-DTILE=16 -D N -UX",
        "-I include -I../x -include a.h",
        "-O3 -g -w -Wall -Werror=format",
        "-cl-std=CL1.2 -cl-mad-enable",
        "-std=c++20 -ffast-math -fno-unroll-loops -ffp-contract=off",
        "-mcumode -mcode-object-version=5 -munsafe-fp-atomics",
        "-mllvm -amdgpu-kernarg-preload-count=4",
        "-mllvm -global-isel",
        "-mllvm -amdgpu-atomic-optimizer-strategy=DPP",
        "-Xclang -target-feature -Xclang +real-true16"
      })
  void allowsWhatChoosesTheCode(String flags) {
    assertThat(HarmlessFlags.firstRefused(List.of(flags.split(" ")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-fplugin=x.so",
        "-fpass-plugin=x.so",
        "-Xclang -load",
        "-mllvm -load=x.so",
        "-o x",
        "-MF x",
        "-save-temps",
        "-fuse-ld=x",
        "--ld-path=x",
        "-B x",
        "-Wl,-Map=x",
        "-Wp,-MD,x",
        "-Xlinker x",
        "--config=x",
        "@x",
        "-I@x",
        "-I @x",
        "-D @x",
        "-I",
        "-ftime-trace",
        "-mllvm -info-output-file=x",
        "-mllvm -amdgpu-module-splitting-print-module-dotcfg=1",
        "-module-dependency-dir x",
        "-gsplit-dwarf",
        "other.cl",
        "-DA\n-DB",
        "-include -o"
      })
  void refusesTheRest(String flags) {
    assertThat(HarmlessFlags.firstRefused(List.of(("-DOK " + flags).split(" "))))
        .contains(flags.split(" ", -1)[0]);
  }
}
