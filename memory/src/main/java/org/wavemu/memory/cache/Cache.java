package org.wavemu.memory.cache;

import java.util.Arrays;

/**
 * The tags of a set-associative cache that replaces the least recently used line. The caller
 * chooses each line's set, and may keep a number of its own with each slot.
 */
public final class Cache {
  /** What {@link #find} gives for a line that is not held. */
  public static final int MISS = -1;

  private static final long EMPTY = -1;

  private final int sets;
  private final int ways;
  private final long[] lines;
  private final long[] lastUses;
  private final long[] notes;
  private long uses;

  /** An empty cache of about this many lines. */
  public Cache(long capacity, int ways) {
    this.ways = Math.clamp(capacity, 1, ways);
    this.sets = Math.toIntExact(Math.max(1, capacity / this.ways));
    this.lines = new long[sets * this.ways];
    this.lastUses = new long[lines.length];
    this.notes = new long[lines.length];
    Arrays.fill(lines, EMPTY);
  }

  /** The set that a line's number, or a hash of it, selects. */
  public int setOf(long index) {
    return Math.floorMod(index, sets);
  }

  /** The slot that holds a line, which counts as a use of it, or {@link #MISS}. */
  public int find(int set, long line) {
    for (int slot = set * ways, end = slot + ways; slot < end; slot++) {
      if (lines[slot] == line) {
        lastUses[slot] = ++uses;
        return slot;
      }
    }
    return MISS;
  }

  /** Puts a line in place of its set's oldest, and gives the slot. The old note stays there. */
  public int replace(int set, long line) {
    int oldest = set * ways;
    for (int slot = oldest + 1, end = oldest + ways; slot < end; slot++) {
      if (lastUses[slot] < lastUses[oldest]) {
        oldest = slot;
      }
    }
    lines[oldest] = line;
    lastUses[oldest] = ++uses;
    return oldest;
  }

  /** The caller's number for a slot, at first zero. */
  public long note(int slot) {
    return notes[slot];
  }

  public void setNote(int slot, long note) {
    notes[slot] = note;
  }
}
