package org.wavemu.emulator.timing.trace;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** For each instruction of a launch, how much of what it asks for reaches each shared level. */
public final class Traffic {
  private final int levels;
  private final Map<Integer, Counts> counts = new HashMap<>();

  /** The census's counts for an instruction's fresh touches, or for its others. */
  public static final class Counts {
    private final long[] reads;
    private final long[] writes;
    private long touches;

    Counts(int levels) {
      this.reads = new long[levels];
      this.writes = new long[levels];
    }

    /** The lines that a level is asked for, for each that the instruction touches. */
    public double reads(int level) {
      return touches == 0 ? 0 : (double) reads[level] / touches;
    }

    /** The lines that are later written back to a level, for each that the instruction touches. */
    public double writes(int level) {
      return touches == 0 ? 0 : (double) writes[level] / touches;
    }

    /** Whether the instruction touched any line that the census follows. */
    public boolean isKnown() {
      return touches > 0;
    }

    void touched(int times) {
      touches += times;
    }

    void read(int level) {
      reads[level]++;
    }

    void written(int level) {
      writes[level]++;
    }

    void clear() {
      touches = 0;
      Arrays.fill(reads, 0);
      Arrays.fill(writes, 0);
    }
  }

  Traffic(int levels) {
    this.levels = levels;
  }

  public Counts of(int pc, boolean fresh) {
    return counts.computeIfAbsent(pc + (fresh ? 1 : 0), _ -> new Counts(levels));
  }

  void clear() {
    counts.values().forEach(Counts::clear);
  }
}
