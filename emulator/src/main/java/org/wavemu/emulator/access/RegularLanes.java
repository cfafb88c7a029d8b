package org.wavemu.emulator.access;

import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * Moves a host vector's worth of lanes at once where their dwords lie side by side, or are all the
 * same one. Offsets are as in {@link AlignedLanes}, and each method gives the lanes it has left.
 */
public final class RegularLanes {
  private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();
  private static final long CHUNK = -1L >>> (64 - WIDTH);
  private static final IntVector STEPS =
      IntVector.fromArray(SPECIES, IntStream.range(0, WIDTH).map(lane -> 4 * lane).toArray(), 0);

  private RegularLanes() {}

  static boolean allEqual(int[] frame, int row, int count) {
    IntVector first = IntVector.broadcast(SPECIES, frame[row]);
    boolean equal = true;
    for (int lane = 0; lane < count; lane += WIDTH) {
      equal &= IntVector.fromArray(SPECIES, frame, row + lane).eq(first).allTrue();
    }
    return equal;
  }

  /** Also loads inactive lanes where that is harmless. */
  static long load(
      int[] frame, Addresses addresses, long lanes, Allocation from, long bias, int[] results) {
    int[] words = from.words();
    long last = addresses.lastOffsetIn(from);
    for (int lane = 0; lane < addresses.count(); lane += WIDTH) {
      int first = frame[addresses.offsets() + lane];
      long offset = bias + Integer.toUnsignedLong(first);
      if ((offset | (last - offset)) < 0 || (offset & 3) != 0) {
        continue;
      }
      int index = (int) (offset >> 2);
      IntVector steps = IntVector.fromArray(SPECIES, frame, addresses.offsets() + lane).sub(first);
      if (steps.eq(STEPS).allTrue() && fits(first, offset, last)) {
        for (int dword = 0; dword < results.length; dword++) {
          IntVector.fromArray(SPECIES, words, index + dword * from.stride())
              .intoArray(frame, results[dword] + lane);
        }
      } else if (steps.eq(0).allTrue()) {
        for (int dword = 0; dword < results.length; dword++) {
          IntVector.broadcast(SPECIES, words[index + dword * from.stride()])
              .intoArray(frame, results[dword] + lane);
        }
      } else {
        continue;
      }
      lanes &= ~(CHUNK << lane);
    }
    return lanes;
  }

  /** Stops at the first lanes that are not regular, since a later lane must win over them. */
  static long store(
      int[] frame, Addresses addresses, long lanes, Allocation to, long bias, int[] data) {
    int[] words = to.words();
    long last = addresses.lastOffsetIn(to);
    for (int lane = 0; lane < addresses.count(); lane += WIDTH) {
      int first = frame[addresses.offsets() + lane];
      long offset = bias + Integer.toUnsignedLong(first);
      IntVector steps = IntVector.fromArray(SPECIES, frame, addresses.offsets() + lane).sub(first);
      boolean whole = ((lanes >>> lane) & CHUNK) == CHUNK;
      if (!whole
          || offset < 0
          || (offset & 3) != 0
          || !steps.eq(STEPS).allTrue()
          || !fits(first, offset, last)) {
        break;
      }
      for (int dword = 0; dword < data.length; dword++) {
        IntVector.fromArray(SPECIES, frame, data[dword] + lane)
            .intoArray(words, (int) (offset >> 2) + dword * to.stride());
      }
      lanes &= ~(CHUNK << lane);
    }
    return lanes;
  }

  /** Whether the last lane is in bounds too, and its offset has not wrapped around. */
  private static boolean fits(int first, long offset, long last) {
    int span = 4 * (WIDTH - 1);
    return ((last - offset - span) | (0xffffffffL - Integer.toUnsignedLong(first) - span)) >= 0;
  }

  /** Takes every path of the methods above, so that the JIT compiles them whole. */
  public static final class Rehearsal implements Runnable {
    private static final int[] STEPS = {4, 4, 0, 4, 8};
    private static final int[] BIASES = {0, 0, 0, -4, 0, 0, 1, 0, 0, 1000, 0};

    private final int[] frame = new int[3 * 64];
    private final Allocation memory = AddressSpace.lds(1024);
    private final int[][] places = {{64}, {64, 128}, {64}, {64, 128, 64, 128}};
    private final Addresses[] shapes = new Addresses[places.length];
    private int round;

    public Rehearsal() {
      Arrays.setAll(
          shapes,
          i ->
              new Addresses(
                  0,
                  true,
                  4 * places[i].length,
                  i == 2 ? 64 : 32,
                  0,
                  0,
                  0,
                  Addresses.ABSENT,
                  0,
                  0));
    }

    @Override
    public void run() {
      for (int end = round + 48; round < end; round++) {
        int shape = round % shapes.length;
        int bias = BIASES[round % BIASES.length];
        for (int lane = 0; lane < 64; lane++) {
          frame[lane] = STEPS[round % STEPS.length] * lane;
        }
        allEqual(frame, 0, shapes[shape].count());
        load(frame, shapes[shape], -1, memory, bias, places[shape]);
        store(frame, shapes[shape], round % 7 == 0 ? 1 : -1, memory, bias, places[shape]);
      }
    }
  }
}
