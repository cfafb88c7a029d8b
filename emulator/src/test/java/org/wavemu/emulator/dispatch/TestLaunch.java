package org.wavemu.emulator.dispatch;

import java.util.List;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.abi.Grid;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.memory.Allocation;

/** A kernel of a few instructions that finds a buffer at {@code s[0:1]}, and group ids from s2. */
final class TestLaunch {
  private final Program program;
  private final Allocation buffer;

  /** The settings are lines of the descriptor, without their {@code .amdhsa_}. */
  TestLaunch(String targetName, int threads, int words, String body, String... settings) {
    Target target = Target.named(targetName);
    var descriptor = new StringBuilder();
    for (String setting : settings) {
      descriptor.append(".amdhsa_").append(setting).append('\n');
    }
    String text =
        """
        k:
          s_load_dwordx2 s[0:1], s[0:1], 0
          %s
        %s
          s_endpgm
        .amdhsa_kernel k
          .amdhsa_user_sgpr_kernarg_segment_ptr 1
          .amdhsa_next_free_sgpr 16
          %s%s
        .end_amdhsa_kernel
        """
            .formatted(
                target.atLeast(Generation.GFX12) ? "s_wait_kmcnt 0" : "s_waitcnt lgkmcnt(0)",
                body,
                descriptor,
                descriptor.indexOf("next_free_vgpr") < 0 ? ".amdhsa_next_free_vgpr 8" : "");
    var device =
        new Device(Options.defaults().withChecks(Options.Checks.NONE).withThreads(threads));
    program = device.load(new Assembler(target).assemble(text).toCodeObject());
    buffer = device.allocate("buffer", 4L * words);
  }

  LaunchResult run(Grid grid) {
    return run(grid, 0, 1_000_000);
  }

  LaunchResult run(Grid grid, int sharedBytes, long steps) {
    List<ArgumentValue> arguments = List.of(ArgumentValue.pointer(buffer.address()));
    return program.launch(
        new Launch(program.object().onlyKernel(), grid, arguments, sharedBytes, 0, steps));
  }

  int[] words() {
    return buffer.words();
  }
}
