package org.wavemu.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Tells on standard error what is going on, once nothing has been printed for a while. */
final class Progress implements AutoCloseable {
  private static final Duration SILENCE = Duration.ofSeconds(3);

  private final long started = System.nanoTime();
  private final Thread thread;
  private volatile boolean silent = true;

  Progress(PrintWriter err, Supplier<List<String>> lines) {
    thread = new Thread(() -> watch(err, lines), "progress");
    thread.setDaemon(true);
    thread.start();
  }

  /** Notes that the user has just seen a result. */
  void shown() {
    silent = false;
  }

  private void watch(PrintWriter err, Supplier<List<String>> lines) {
    try {
      while (true) {
        // The longer a run, the rarer its lines.
        Thread.sleep(SILENCE.plusNanos((System.nanoTime() - started) / 8));
        if (silent) {
          long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
          lines.get().forEach(line -> err.println("[" + seconds + " s] " + Terminal.plain(line)));
        }
        silent = true;
      }
    } catch (InterruptedException | OutOfMemoryError _) {
      // The work is done, or will itself report the lack of memory.
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
