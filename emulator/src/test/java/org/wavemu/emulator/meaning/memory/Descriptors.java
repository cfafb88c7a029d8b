package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;

/** Buffer descriptors, with their fields where the manuals' tables put them. */
final class Descriptors {
  /** The descriptor is in s4 to s7. */
  static final int FIRST = 4;

  private Descriptors() {}

  /** A buffer of 32-bit data whose range is counted in bytes. */
  static void raw(TestWave wave, String target, long base, int bytes) {
    Target named = Target.named(target);
    if (named.atLeast(GFX12_5)) {
      wave.sgprPair(FIRST, base | (long) bytes << 57).sgprPair(FIRST + 2, bytes >>> 7);
    } else {
      set(wave, base, 0, bytes, named.atLeast(GFX10) ? 0x30014000 : 0x20000);
    }
  }

  /**
   * A descriptor up to gfx12.
   *
   * @param aboveBase the stride, and the swizzle bits at 14 and 15
   */
  static void set(TestWave wave, long base, int aboveBase, int records, int lastWord) {
    wave.sgprPair(FIRST, base | (long) aboveBase << 48)
        .sgpr(FIRST + 2, records)
        .sgpr(FIRST + 3, lastWord);
  }

  /** How an instruction says that it has no scalar offset. */
  static String noOffset(String target) {
    return Target.named(target).atLeast(GFX12) ? "null" : "0";
  }
}
