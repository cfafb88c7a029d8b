package org.wavemu.emulator.check.waits;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One wave's transfers to LDS: which last wrote each dword, and which have landed. */
final class InFlight {
  private static final int QUEUES = 3;

  /** For each queue, how many entries it has had and how many of them are sure to be done. */
  private final long[] issued = new long[QUEUES];

  private final long[] landed = new long[QUEUES];
  private @Nullable Transfer[] writers = {};

  /** A transfer, with its number among the entries of its queue, from 1 on. */
  record Transfer(int queue, long number, int pc) {}

  void issue(int queue, int capacity) {
    issued[queue]++;
    await(queue, capacity);
  }

  void await(int queue, int limit) {
    landed[queue] = Math.max(landed[queue], issued[queue] - limit);
  }

  void landAll() {
    System.arraycopy(issued, 0, landed, 0, QUEUES);
  }

  /** The youngest entry of a queue, or with {@code ahead} of 1 the one that is about to enter. */
  Transfer latest(int queue, int ahead, int pc) {
    return new Transfer(queue, issued[queue] + ahead, pc);
  }

  int younger(Transfer transfer) {
    return (int) (issued[transfer.queue] - transfer.number);
  }

  void mark(Transfer transfer, int offset, int bytes) {
    int end = (offset + bytes) / Integer.BYTES;
    if (end > writers.length) {
      writers = Arrays.copyOf(writers, 2 * end);
    }
    Arrays.fill(writers, Math.ceilDiv(offset, Integer.BYTES), end, transfer);
  }

  /** A transfer to these bytes that has not landed, if there is one. */
  @Nullable Transfer find(long offset, int bytes) {
    long end = Math.min(writers.length, Math.ceilDiv(offset + bytes, Integer.BYTES));
    for (long dword = offset / Integer.BYTES; dword < end; dword++) {
      Transfer writer = writers[(int) dword];
      if (writer != null && writer.number > landed[writer.queue]) {
        return writer;
      }
    }
    return null;
  }
}
