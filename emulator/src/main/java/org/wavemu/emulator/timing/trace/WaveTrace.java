package org.wavemu.emulator.timing.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.timing.issue.Op;
import org.wavemu.emulator.wave.Wave;

/**
 * The blocks that one wave ran, each followed by its {@linkplain Request requests}. A block is a
 * negative entry, then its EXEC mask.
 */
public final class WaveTrace {
  private final LongArrayList entries = new LongArrayList();
  private final int room;
  private final Int2ObjectOpenHashMap<Visit> polls = new Int2ObjectOpenHashMap<>(0);
  private long instructions;
  private boolean full;

  private record Visit(int registers, int entries, long instructions) {}

  /** A trace that stops at the first block after this many entries. */
  WaveTrace(int room) {
    this.room = room;
  }

  /** Whether the wave went on after the last block here. */
  public boolean isCut() {
    return full;
  }

  public long instructions() {
    return instructions;
  }

  /** Notes a block, and tells how many instructions of a fruitless spin that took back. */
  long block(TracedBlock block, Wave wave) {
    long before = instructions;
    if (block.polls() && !full) {
      dropFruitlessLap(block, wave);
    }
    long dropped = before - instructions;
    full |= entries.size() >= room;
    if (!full) {
      entries.add(~(long) block.id());
      entries.add(wave.exec());
      instructions += block.ops().size();
    }
    if (block.synchronizes()) {
      polls.clear();
    }
    return dropped;
  }

  /**
   * A wave that comes back to a poll with the same registers has only waited. How often it did says
   * more about the host than about the GPU, so one lap is kept.
   */
  private void dropFruitlessLap(TracedBlock block, Wave wave) {
    int registers = block.stateOf(wave);
    Visit last = polls.get(block.id());
    if (last != null && last.registers() == registers) {
      entries.size(last.entries());
      instructions = last.instructions();
      polls.values().removeIf(visit -> visit.entries() > last.entries());
    } else {
      polls.put(block.id(), new Visit(registers, entries.size(), instructions));
    }
  }

  void add(long entry) {
    entries.add(entry);
  }

  int size() {
    return entries.size();
  }

  /** Walks through a trace, an instruction at a time. */
  public static final class Cursor {
    private final long[] entries;
    private final int end;
    private final List<TracedBlock> blocks;
    private List<Op> ops = List.of();
    private int position = -1;
    private int at;
    private long exec;

    public Cursor(WaveTrace trace, List<TracedBlock> blocks) {
      this.entries = trace.entries.elements();
      this.end = trace.entries.size();
      this.blocks = blocks;
    }

    /** Moves to the next instruction, or gives null at the end. Read all requests before. */
    public @Nullable Op next() {
      if (++position >= ops.size()) {
        if (at == end) {
          return null;
        }
        ops = blocks.get((int) ~entries[at++]).ops();
        exec = entries[at++];
        position = 0;
      }
      return ops.get(position);
    }

    public long exec() {
      return exec;
    }

    /** Whether the instruction has a further request. */
    public boolean hasRequest() {
      return at < end && entries[at] >= 0 && Request.position(entries[at]) == position;
    }

    /** A request's header, then each of its lines. */
    public long read() {
      return entries[at++];
    }
  }
}
