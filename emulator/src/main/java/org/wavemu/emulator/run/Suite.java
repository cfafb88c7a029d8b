package org.wavemu.emulator.run;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.compile.CompilerThread;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.run.Verdict.Status;
import org.wavemu.emulator.timing.TimingOptions;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.CaseLaunch;
import org.wavemu.kernels.cases.Validity;

/**
 * Runs many case files. Small cases run side by side, a thread each. A large or timed one has all
 * the threads to itself. Whatever goes wrong in one case becomes its result.
 */
public final class Suite {
  private static final int MOST_WORK_ITEMS_WHEN_SMALL = 1 << 12;
  private static final int MOST_PENDING = 256;
  private static final int FRAMES_SHOWN = 8;

  private final Builds builds;
  private final Options options;
  private final int repeats;
  private final @Nullable TimingOptions timing;
  private final ReadWriteLock cores = new ReentrantReadWriteLock(true);
  private final Map<String, Supplier<String>> running = new ConcurrentHashMap<>();

  private final AtomicInteger finished = new AtomicInteger();

  /** A suite that runs each case {@code repeats} times, from fresh buffers. */
  public Suite(Builds builds, Options options, int repeats) {
    this(builds, options, repeats, null);
  }

  /** The same, which also runs the cycle model if there are options for it. */
  public Suite(Builds builds, Options options, int repeats, @Nullable TimingOptions timing) {
    this.timing = timing;
    this.builds = builds;
    this.options = options;
    this.repeats = repeats;
  }

  /** Runs the cases, and passes on their results in order, on the calling thread. */
  public void run(List<Path> files, Consumer<CaseResult> results) {
    Deque<CompletableFuture<CaseResult>> pending = new ArrayDeque<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(options.threads())) {
      for (Path file : files) {
        for (Supplier<CaseResult> job : jobs(file, files.size() == 1)) {
          pending.add(CompletableFuture.supplyAsync(job, pool));
        }
        while (!pending.isEmpty()
            && (pending.getFirst().isDone() || pending.size() > MOST_PENDING)) {
          results.accept(pending.removeFirst().join());
        }
      }
      pending.forEach(result -> results.accept(result.join()));
    }
  }

  /** A line for each case that is running. Any thread may ask. */
  public List<String> progress() {
    String sofar = finished.get() == 0 ? "" : finished + " done; ";
    return running.entrySet().stream()
        .map(job -> sofar + job.getKey() + ": " + job.getValue().get())
        .sorted()
        .toList();
  }

  private List<Supplier<CaseResult>> jobs(Path file, boolean onlyFile) {
    List<Supplier<CaseResult>> jobs = new ArrayList<>();
    try {
      Case spec = Case.read(file);
      List<Variant> variants = builds.variants(spec);
      if (isLarge(spec) && options.tier() == Tier.ADAPTIVE) {
        CompilerThread.start();
      }
      boolean alone = repeats > 1 || isLarge(spec) || (onlyFile && variants.size() == 1);
      variants.forEach(variant -> jobs.add(() -> run(file, spec, variant, alone)));
    } catch (RuntimeException | VirtualMachineError e) {
      for (Variant variant : builds.variants(new Validity(List.of(), List.of(), List.of()))) {
        jobs.add(() -> CaseResult.unrun(file, variant, error(e)));
      }
    }
    return jobs;
  }

  private static boolean isLarge(Case spec) {
    long workItems = 0;
    for (CaseLaunch launch : spec.launches()) {
      workItems = Math.max(workItems, launch.grid().global().volume());
    }
    return workItems > MOST_WORK_ITEMS_WHEN_SMALL;
  }

  private CaseResult run(Path file, Case spec, Variant variant, boolean alone) {
    if (variant.objection() != null) {
      return CaseResult.unrun(file, variant, Verdict.of(Status.SKIP, variant.objection()));
    }
    String name = file + " " + variant;
    try {
      Build build =
          holding(
              cores.readLock(),
              () -> {
                running.put(name, () -> "compiling");
                return builds.build(spec, variant);
              });
      running.remove(name);
      Options share = alone ? options : options.withThreads(1);
      return holding(
          alone ? cores.writeLock() : cores.readLock(),
          () -> {
            var loaded = new LoadedCase(spec, build, share, timing);
            running.put(name, loaded::progress);
            return repeat(file, variant, loaded);
          });
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      return CaseResult.unrun(file, variant, error(e));
    } finally {
      finished.incrementAndGet();
      running.remove(name);
    }
  }

  private CaseResult repeat(Path file, Variant variant, LoadedCase loaded) {
    double best = Double.POSITIVE_INFINITY;
    for (int done = 1; ; done++) {
      Verdict verdict = Judge.run(loaded);
      best = Math.min(best, loaded.seconds());
      if (done >= repeats || verdict.status() != Status.PASS) {
        return new CaseResult(
            file,
            variant,
            verdict,
            loaded.waveInstructions(),
            best,
            loaded.estimate().orElse(null));
      }
      loaded.reset();
    }
  }

  private static <T> T holding(Lock lock, Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  private static Verdict error(Throwable cause) {
    var message = new StringBuilder();
    if (cause instanceof InputException) {
      message.append(cause.getMessage());
    } else if (cause instanceof OutOfMemoryError) {
      message
          .append("out of memory, of which there are ")
          .append(Runtime.getRuntime().maxMemory() >> 20)
          .append(" MiB");
    } else {
      message.append("internal error; please report it\n").append(cause);
      Throwable root = Objects.requireNonNullElse(cause.getCause(), cause);
      Stream.of(root.getStackTrace())
          .limit(FRAMES_SHOWN)
          .forEach(frame -> message.append("\n  ").append(frame));
    }
    return Verdict.of(Status.ERROR, message.toString());
  }
}
