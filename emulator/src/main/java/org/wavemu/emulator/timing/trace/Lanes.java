package org.wavemu.emulator.timing.trace;

import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.cache.Banks;

/** The addresses of one access, and what they cost. One group's log owns it. */
final class Lanes {
  private static final int MOST_LANES = 64;
  private static final int QUAD = 4;
  private static final int GCN_CACHE_BANKS = 16;
  private static final int RDNA_CACHE_BANKS = 32;
  private static final int RDNA_TAGS_PER_CYCLE = 4;

  private final boolean gcn;
  private final int lineShift;
  private final Banks cacheBanks;
  private final Banks ldsBanks;
  private final long[] addresses = new long[MOST_LANES];
  private final long[] lines = new long[2 * MOST_LANES];
  private long mask;
  private int bytes;
  private int lineCount;

  Lanes(Gpu gpu, Target target) {
    this.gcn = gpu.isGcn();
    this.lineShift = Integer.numberOfTrailingZeros(gpu.whole(Parameter.LINE_BYTES));
    this.cacheBanks = new Banks(gcn ? GCN_CACHE_BANKS : RDNA_CACHE_BANKS);
    this.ldsBanks = new Banks(target.ldsBanks());
  }

  int lineShift() {
    return lineShift;
  }

  /** Reads the addresses of these lanes, each moved by {@code shift}. */
  void read(Wave wave, Addresses source, long lanes, long shift) {
    mask = lanes;
    bytes = source.bytes();
    for (; lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      addresses[lane] = source.of(wave, lane) + shift;
    }
  }

  /** Collects the distinct lines, in the order of the lanes, and tells how many there are. */
  int findLines() {
    lineCount = 0;
    long highest = -1;
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      long address = addresses[Long.numberOfTrailingZeros(rest)];
      for (long line = address >>> lineShift; line <= (address + bytes - 1) >>> lineShift; line++) {
        if (line > highest || !isFound(line)) {
          lines[lineCount++] = line;
          highest = Math.max(highest, line);
        }
      }
    }
    return lineCount;
  }

  private boolean isFound(long line) {
    for (int i = lineCount - 1; i >= 0; i--) {
      if (lines[i] == line) {
        return true;
      }
    }
    return false;
  }

  long line(int index) {
    return lines[index];
  }

  /** The lines that as many bytes would take if they lay together. */
  int leastLines() {
    return Math.min(lineCount, Math.ceilDiv(Long.bitCount(mask) * bytes, 1 << lineShift));
  }

  /**
   * The vector cache's cycles. GCN works through four lanes a cycle, or sixteen if they load dwords
   * that lie together. RDNA takes half a wave64 at once, as far as its banks allow.
   */
  int cacheCycles(boolean atomic) {
    if (gcn) {
      return !atomic && bytes <= 4 && quadsCoalesce()
          ? Math.ceilDiv(Long.bitCount(mask), QUAD * QUAD)
          : cacheBanks.cycles(addresses, mask, bytes, QUAD, !atomic);
    }
    return Math.max(
        cacheBanks.cycles(addresses, mask, bytes, RDNA_CACHE_BANKS, !atomic),
        Math.ceilDiv(lineCount, RDNA_TAGS_PER_CYCLE));
  }

  private boolean quadsCoalesce() {
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      int leader = Long.numberOfTrailingZeros(mask & (-1L << (lane & -QUAD)));
      if (Math.abs(addresses[lane] - addresses[leader]) >= QUAD * 4) {
        return false;
      }
    }
    return true;
  }

  int ldsCycles(boolean atomic) {
    return ldsBanks.cycles(addresses, mask, bytes, ldsBanks.lanesAtOnce(bytes), !atomic);
  }

  /** The LDS's cycles if no two lanes met in a bank. */
  int leastLdsCycles() {
    int together = ldsBanks.lanesAtOnce(bytes);
    int cycles = 0;
    for (int first = 0; first < MOST_LANES; first += together) {
      cycles += mask >>> first << (MOST_LANES - together) == 0 ? 0 : 1;
    }
    return cycles;
  }
}
