package org.wavemu.emulator.dispatch;

/** How blocks are run. The results are the same bit for bit; only the speed differs. */
public enum Tier {
  /** Interprets a block until it is hot, then compiles it in the background. */
  ADAPTIVE,
  INTERPRETED,
  /** Compiles every block before its first run. That is slow, and meant for testing the tiers. */
  COMPILED
}
