package org.wavemu.bench;

import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.object.CodeObject;

/** Small gfx1100 kernels whose one argument, a buffer, is at {@code s[0:1]}. */
final class Kernels {
  private Kernels() {}

  static CodeObject around(String body) {
    String text =
        """
        k:
        %s
          s_endpgm
        .amdhsa_kernel k
          .amdhsa_user_sgpr_kernarg_segment_ptr 1
          .amdhsa_group_segment_fixed_size 256
          .amdhsa_wavefront_size32 1
          .amdhsa_float_denorm_mode_32 3
          .amdhsa_next_free_vgpr 8
          .amdhsa_next_free_sgpr 8
        .end_amdhsa_kernel
        """
            .formatted(body);
    return new Assembler(Target.named("gfx1100")).assemble(text).toCodeObject();
  }
}
