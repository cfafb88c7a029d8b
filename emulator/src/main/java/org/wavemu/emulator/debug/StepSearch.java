package org.wavemu.emulator.debug;

import java.util.List;
import java.util.Optional;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.step.Executed;
import org.wavemu.emulator.step.Timeline;
import org.wavemu.emulator.step.Watcher;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.dwarf.SourceLine;

/** Pauses a timeline when one wave has gone a {@link Stride}, or has ended. */
final class StepSearch implements Watcher {
  private final Timeline timeline;
  private final Listing listing;
  private final WaveChoice stepped;
  private final Stride stride;
  private final Optional<SourceLine> start;
  private int depth;

  StepSearch(Timeline timeline, Listing listing, Wave wave, Stride stride) {
    this.timeline = timeline;
    this.listing = listing;
    this.stepped = WaveChoice.of(wave);
    this.stride = stride;
    this.start = listing.lineAt(wave.pc());
  }

  @Override
  public boolean follows(Wave wave) {
    return stepped.test(wave);
  }

  @Override
  public boolean looksAt(Wave wave, List<Lowered> block) {
    return stride.canEndAt(depth) || block.stream().anyMatch(each -> leaves(each.instruction()));
  }

  @Override
  public void after(Wave wave, Executed executed) {
    Lowered ran = timeline.running().getFirst();
    String name = ran.instruction().name();
    if (Listing.isCall(ran.instruction())) {
      depth++;
    } else if (name.equals("s_setpc_b64") && listing.followsCall(wave.pc())) {
      depth--;
    }
    if (wave.status() == Wave.Status.ENDED
        || stride.isOver(depth, start, listing.lineAt(wave.pc()))) {
      timeline.pause();
    }
  }

  private static boolean leaves(Instruction instruction) {
    return Listing.isCall(instruction) || instruction.name().matches("s_setpc_b64|s_endpgm.*");
  }
}
