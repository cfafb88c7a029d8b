package org.wavemu.emulator.dispatch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lowering.Entry;
import org.wavemu.emulator.lowering.LoweredBlock;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.meaning.Meanings;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** A kernel's blocks, each made when a wave first reaches it. All host threads share them. */
public final class Blocks {
  private static final int LONGEST_BLOCK = 256;
  private static final int RECENT = 2048;

  private final Code code;
  private final List<Monitor> monitors;
  private final Tier tier;
  private final int longest;
  private final Map<Entry, Block> all = new ConcurrentHashMap<>();

  /** A cache before the map. Threads may race on it, since any block that fits will do. */
  private final @Nullable Block[] recent = new Block[RECENT];

  private @Nullable Blocks singleSteps;

  public Blocks(Code code, List<Monitor> monitors, Tier tier) {
    this(code, monitors, tier, LONGEST_BLOCK);
  }

  private Blocks(Code code, List<Monitor> monitors, Tier tier, int longest) {
    this.code = code;
    this.monitors = monitors;
    this.tier = tier;
    this.longest = longest;
  }

  /** The same code in blocks of one instruction, for stepping. A wave may move between the two. */
  public Blocks singleSteps() {
    if (singleSteps == null) {
      singleSteps = new Blocks(code, monitors, Tier.INTERPRETED, 1);
    }
    return singleSteps;
  }

  public Code code() {
    return code;
  }

  public List<Monitor> monitors() {
    return monitors;
  }

  /** The block that a wave runs next. */
  public Block next(Wave wave) {
    int[] frame = wave.frame();
    int slot = (frame[Layout.PC] >>> 1 | (wave.allLanesActive() ? 1 : 0)) & (RECENT - 1);
    Block block = recent[slot];
    if (block == null || !block.fits(frame)) {
      block = find(Entry.of(wave));
      recent[slot] = block;
    }
    return block;
  }

  /** Runs a wave until it cannot go on, or has run about this many instructions. */
  public void run(Wave wave, long instructions) {
    wave.allow(instructions);
    while (wave.goesOn()) {
      next(wave).run(wave);
    }
    wave.allow(0);
  }

  private Block find(Entry entry) {
    Block block = all.computeIfAbsent(entry.withoutM0(), this::make);
    return block.dependsOnM0() ? all.computeIfAbsent(entry, this::make) : block;
  }

  private Block make(Entry entry) {
    LoweredBlock lowered = LoweredBlock.lower(code, entry, Meanings::lower, monitors, longest);
    var prelude = new ArrayList<Step>();
    for (Monitor monitor : monitors) {
      Step step = monitor.beforeBlock(lowered.instructions());
      if (step != null) {
        prelude.add(step);
      }
    }
    var plan = new Plan(lowered.graph(), code.layout(), prelude);
    return new Block(entry, lowered, plan, tier);
  }
}
