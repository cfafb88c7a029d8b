package org.wavemu.emulator.check.sequence;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.emulator.check.sequence.Segment.Transition;
import org.wavemu.emulator.check.sequence.States.State;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;

/**
 * Runs the checks that depend on the order of a wave's instructions, at the cost of one look-up a
 * block. A wave's state is the ledgers of all of them, and each block remembers what it makes of
 * each state.
 *
 * <p>Which counters a flat load needs depends on its addresses. So a block is cut into segments at
 * its flat loads, and each of those picks the version of its segment that fits.
 */
public final class Automaton implements Monitor {
  private static final Attachment<Progress> PROGRESS = Attachment.of(Progress.class, Progress::new);

  private final Code code;
  private final States states = new States();
  private final State start;

  /** An automaton whose waves begin with these ledgers. */
  public Automaton(Code code, List<Ledger> ledgers) {
    this.code = code;
    this.start = states.of(List.copyOf(ledgers));
  }

  /** The ledgers of a wave that is between blocks. */
  public static List<Ledger> ledgersOf(Wave wave) {
    return wave.state(PROGRESS).state.ledgers();
  }

  @Override
  public void groupBegins(Group group) {
    for (int i = 0; i < group.waveCount(); i++) {
      group.wave(i).state(PROGRESS).state = start;
    }
  }

  @Override
  public void beforeInstruction(Lowering at) {
    Instruction instruction = at.instruction();
    if (isFlatLoad(instruction)) {
      Operand base = instruction.find(Role.SBASE);
      Word high = at.read(base != null ? base : instruction.operand(Role.ADDRESS), 1);
      Wide inLds = high.equalTo((int) (AddressSpace.LDS_APERTURE >>> 32)).ballot();
      at.graph()
          .perform(
              (inputs, _) -> new FlatLoad(inputs[0], inputs[1]),
              List.of(inLds.low(), inLds.high()));
    }
  }

  @Override
  public Step beforeBlock(List<Lowered> instructions) {
    var operations = new ArrayList<Operation>(instructions.size());
    for (Lowered lowered : instructions) {
      operations.add(new Operation(code, lowered));
    }
    Map<Route, Segment> following = Map.of();
    int end = operations.size();
    for (int i = end - 1; i >= 0; i--) {
      if (isFlatLoad(operations.get(i).instruction())) {
        var versions = new EnumMap<Route, Segment>(Route.class);
        for (Route route : Route.values()) {
          versions.put(route, new Segment(states, operations.subList(i, end), route, following));
        }
        following = versions;
        end = i;
      }
    }
    return new Enter(new Segment(states, operations.subList(0, end), Route.MEMORY, following));
  }

  private static boolean isFlatLoad(Instruction instruction) {
    return instruction.format() == Format.FLAT && instruction.has(Role.DST);
  }

  private record Enter(Segment segment) implements Step {
    @Override
    public void run(Wave wave) {
      wave.state(PROGRESS).pass(segment, wave, 0);
    }
  }

  /** Passes a flat load's segment, given the places of the mask of its lanes that address LDS. */
  private record FlatLoad(int low, int high) implements Step {
    @Override
    public void run(Wave wave) {
      long inLds = wave.pair(low, high) & wave.exec();
      Route route = inLds == 0 ? Route.MEMORY : inLds == wave.exec() ? Route.LDS : Route.BOTH;
      Progress progress = wave.state(PROGRESS);
      progress.pass(Objects.requireNonNull(progress.segment).following(route), wave, inLds);
    }
  }

  /** Where one wave stands. */
  private static final class Progress {
    private final long[] masks = new long[Walk.PLACES];
    private State state = new State(List.of(), 0);
    private @Nullable Segment segment;

    void pass(Segment next, Wave wave, long inLds) {
      Transition transition = next.from(state);
      state = transition.to();
      if (transition.eventful()) {
        segment = next;
        keepLanes(transition.place(), wave.exec(), inLds);
        if (!transition.suspicions().isEmpty()) {
          confirm(transition.suspicions(), wave);
        }
      }
    }

    private void keepLanes(int place, long exec, long inLds) {
      if (place != Walk.WHOLE_WAVE) {
        masks[place] = exec;
        masks[place + 1] = inLds;
        masks[place + 2] = exec & ~inLds;
      }
    }

    private void confirm(List<Suspicion> suspicions, Wave wave) {
      for (Suspicion suspicion : suspicions) {
        suspicion.confirm(wave, masks);
      }
    }
  }
}
