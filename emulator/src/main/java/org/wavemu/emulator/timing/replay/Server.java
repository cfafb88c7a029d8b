package org.wavemu.emulator.timing.replay;

/** Something that works on one request at a time, in the order of their arrival. */
final class Server {
  /** The cycles over which the recent load is averaged. */
  private static final double MEMORY = 4000;

  private double free;
  private double busy;
  private double recentlyBusy;

  /** Takes it for some cycles as soon as it is free, and tells when that is. */
  double take(double earliest, double cycles) {
    double start = Math.max(earliest, free);
    recentlyBusy = recentlyBusy * MEMORY / (MEMORY + start - free);
    recentlyBusy += (1 - recentlyBusy) * cycles / (MEMORY + cycles);
    free = start + cycles;
    busy += cycles;
    return start;
  }

  double freeAt() {
    return free;
  }

  double busyCycles() {
    return busy;
  }

  /** The share of the recent past in which it was busy. */
  double load() {
    return recentlyBusy;
  }
}
