package org.wavemu.emulator.timing.replay;

import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.emulator.timing.issue.Unit;
import org.wavemu.emulator.timing.issue.WaveTimes;
import org.wavemu.emulator.timing.trace.Request;
import org.wavemu.emulator.timing.trace.WaveTrace;
import org.wavemu.memory.cache.Cache;

/**
 * A compute unit's ways to memory: its LDS, scalar cache and vector cache. The vector cache answers
 * in order, so a miss delays the hits behind it, whichever wave they are from.
 */
final class MemoryPipe {
  private static final int SCALAR_WAYS = 4;
  private static final int WRITE_BYTES = 64;

  /** How many cycles of work may wait before the vector cache or the LDS. */
  private static final int BACKLOG = 256;

  final Server vector = new Server();
  final Server fill = new Server();
  final Server lds = new Server();
  private final SharedMemory shared;
  private final Cache vectorCache;
  private final Cache scalarCache;
  private final int vectorLatency;
  private final int scalarLatency;
  private final int storeLatency;
  private final int ldsLatency;
  private final int lineBytes;
  private final int cadence;
  private final double fillCycles;
  private final int plainLdsCycles;
  private double lastAnswer;
  private long done;
  private long ldsDone;

  MemoryPipe(Gpu gpu, int lanes, SharedMemory shared) {
    this.shared = shared;
    this.cadence = gpu.cadence();
    this.lineBytes = gpu.whole(Parameter.LINE_BYTES);
    this.vectorCache =
        new Cache(
            1024L * gpu.whole(Parameter.VECTOR_KIB) / lineBytes, gpu.whole(Parameter.VECTOR_WAYS));
    this.scalarCache = new Cache(1024L * gpu.whole(Parameter.SCALAR_KIB) / lineBytes, SCALAR_WAYS);
    this.vectorLatency = gpu.whole(Parameter.VECTOR_LATENCY);
    this.scalarLatency = gpu.whole(Parameter.SCALAR_LATENCY);
    this.storeLatency = gpu.whole(Parameter.STORE_LATENCY);
    this.ldsLatency = gpu.whole(Parameter.LDS_LATENCY);
    this.fillCycles = lineBytes / gpu.get(Parameter.FILL_BYTES);
    this.plainLdsCycles = lanes / 32;
  }

  /** The first cycle at which there is room for another instruction of a unit. */
  long acceptsAt(Unit unit) {
    return unit == Unit.SCALAR_MEMORY
        ? 0
        : (long) (unit == Unit.LDS ? lds : vector).freeAt() - BACKLOG;
  }

  /** Works through the requests of an instruction, and tells its wave when they will be done. */
  void run(WaveTrace.Cursor trace, Site site, long issued, WaveTimes wave) {
    done = issued;
    ldsDone = issued;
    if (site.op.unit() == Unit.LDS && !trace.hasRequest()) {
      // Lanes are exchanged through the LDS's crossbar, with no bank involved.
      useLds(issued, plainLdsCycles);
    }
    while (trace.hasRequest()) {
      long header = trace.read();
      switch (Request.kind(header)) {
        case LDS -> {
          site.ldsCycles += Request.cycles(header);
          site.leastLdsCycles += Request.least(header);
          useLds(done, Request.cycles(header));
        }
        case SCALAR -> loadScalar(trace, site, header, issued);
        case STORE -> store(trace, site, header, (double) issued);
        case LOAD, COHERENT_LOAD, ATOMIC -> load(trace, site, header, (double) issued);
      }
    }
    wave.lands(site.op, Math.max(done, ldsDone), ldsDone);
  }

  /** A transfer to LDS gets there later than it is issued, but takes its turn now. */
  private void useLds(long issued, int cycles) {
    double start = lds.take((double) issued, cycles);
    ldsDone = (long) start + ldsLatency + Math.max(0, cycles - plainLdsCycles);
  }

  private void loadScalar(WaveTrace.Cursor trace, Site site, long header, long issued) {
    for (int i = Request.lines(header); i > 0; i--) {
      long entry = trace.read();
      long line = Request.line(entry);
      SharedMemory.Stream stream = shared.streamOf(site.op.pc(), Request.isFresh(entry));
      stream.touch();
      int set = scalarCache.setOf(line);
      int slot = scalarCache.find(set, line);
      if (slot == Cache.MISS) {
        int level = stream.choose(-1);
        slot = scalarCache.replace(set, line);
        scalarCache.setNote(
            slot, (long) shared.read((double) issued, level) - vectorLatency + scalarLatency);
      }
      done = Math.max(done, Math.max(issued + scalarLatency, scalarCache.note(slot)));
    }
  }

  private void load(WaveTrace.Cursor trace, Site site, long header, double issued) {
    Request.Kind kind = Request.kind(header);
    int cycles = Request.cycles(header);
    int lines = count(site, header);
    double start = Math.max(issued, vector.freeAt());
    double step = (double) cycles / lines;
    double time = start;
    double ready = 0;
    long neighbour = -1;
    int level = -1;
    for (int i = 0; i < lines; i++, time += step) {
      long entry = trace.read();
      long line = Request.line(entry);
      SharedMemory.Stream stream = shared.streamOf(site.op.pc(), Request.isFresh(entry));
      stream.touch();
      int set = vectorCache.setOf(line);
      int slot = kind == Request.Kind.LOAD ? vectorCache.find(set, line) : Cache.MISS;
      if (slot == Cache.MISS) {
        // A slot's note is when its line arrives. Until then it cannot be given to another.
        slot = vectorCache.replace(set, line);
        time = Math.max(time, (double) vectorCache.note(slot));
        level = stream.choose(line == neighbour ? level : -1);
        level = kind == Request.Kind.LOAD ? level : Math.max(level, shared.coherentLevel());
        neighbour = line + 1;
        double sent = fill.take(time, fillCycles);
        if (kind == Request.Kind.ATOMIC) {
          sent = shared.write(sent, stream, 1);
        }
        vectorCache.setNote(slot, Math.round(shared.read(sent, level)));
        site.served[1 + level]++;
      } else {
        site.served[0]++;
      }
      ready = Math.max(ready, Math.max(time + vectorLatency, (double) vectorCache.note(slot)));
    }
    vector.take(start, time - start);
    lastAnswer = Math.max(Math.max(ready, time - 1 + vectorLatency), lastAnswer + cycles);
    // Latencies are measured from one load to the next, with the turn of the wait between them.
    done = Math.max(done, Math.round(lastAnswer) - cadence);
  }

  /** A store goes through to the shared caches, which take half a line of 128 bytes at a time. */
  private void store(WaveTrace.Cursor trace, Site site, long header, double issued) {
    int lines = count(site, header);
    double pieces = Math.max(1, (double) Request.least(header) * lineBytes / WRITE_BYTES / lines);
    double start = vector.take(issued, Request.cycles(header));
    double accepted = start + Request.cycles(header) - 1;
    for (int i = 0; i < lines; i++) {
      SharedMemory.Stream stream = shared.streamOf(site.op.pc(), Request.isFresh(trace.read()));
      double sent = fill.take(start, fillCycles * pieces * WRITE_BYTES / lineBytes);
      accepted = Math.max(accepted, shared.write(sent, stream, pieces));
    }
    done = Math.max(done, Math.round(accepted) + storeLatency);
  }

  private static int count(Site site, long header) {
    site.lines += Request.lines(header);
    site.leastLines += Request.least(header);
    return Request.lines(header);
  }
}
