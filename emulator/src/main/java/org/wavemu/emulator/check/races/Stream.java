package org.wavemu.emulator.check.races;

/**
 * The streams of a wave's accesses. Those of one stream take effect in order, so a count for each
 * says how far a wave has come. They are numbers, as they index arrays and go into stamps.
 */
final class Stream {
  /** Loads and atomics, which take effect at once. These count the wave's releases. */
  static final int PROMPT = 0;

  static final int LDS_STORES = 1;
  static final int LOADS_TO_LDS = 2;
  static final int ASYNC = 3;
  static final int TENSOR = 4;
  static final int GLOBAL_STORES = 5;
  static final int COUNT = 6;

  /** A further count in a clock: the global stores that have been written back for the device. */
  static final int WRITTEN_BACK = COUNT;

  static final int BITS = 3;

  private Stream() {}
}
