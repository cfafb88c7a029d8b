package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX9;

import org.wavemu.decoder.target.Target;

/**
 * The operand of {@code s_waitcnt}: how many operations of each kind may still be outstanding. A
 * count equal to that in {@link #maximum} does not wait.
 */
public record WaitCounts(int vm, int exp, int lgkm) {
  /** Unpacks {@link Modifier#SIMM16}. */
  public static WaitCounts unpack(Target target, int bits) {
    if (target.atLeast(GFX11)) {
      return new WaitCounts(bits >> 10 & 63, bits & 7, bits >> 4 & 63);
    }
    int vmHigh = target.atLeast(GFX9) ? bits >> 14 & 3 : 0;
    int lgkm = bits >> 8 & (target.atLeast(GFX10) ? 63 : 15);
    return new WaitCounts(vmHigh << 4 | (bits & 15), bits >> 4 & 7, lgkm);
  }

  /** The largest count of each kind. */
  public static WaitCounts maximum(Target target) {
    return unpack(target, 0xffff);
  }

  int pack(Target target) {
    if (target.atLeast(GFX11)) {
      return vm << 10 | lgkm << 4 | exp;
    }
    return vm >> 4 << 14 | lgkm << 8 | exp << 4 | (vm & 15);
  }
}
