package org.wavemu.emulator.check.sequence;

import java.util.ArrayList;
import java.util.Arrays;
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
import org.wavemu.emulator.wave.Layout;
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
  private static final Attachment<Owner> OWNER = Attachment.of(Owner.class, Owner::new);

  private final Code code;
  private final States states = new States();

  /** An automaton whose waves begin with these ledgers, which get the number 0. */
  public Automaton(Code code, List<Ledger> ledgers) {
    this.code = code;
    states.of(List.copyOf(ledgers));
  }

  /** The ledgers of a wave that is between blocks. It has none if it runs without checks. */
  public static List<Ledger> ledgersOf(Wave wave) {
    States states = wave.group().state(OWNER).states;
    return states == null ? List.of() : wave.state(PROGRESS).stateOf(wave, states).ledgers();
  }

  @Override
  public void groupBegins(Group group) {
    group.state(OWNER).states = states;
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
    var first = new Segment(states, operations.subList(0, end), Route.MEMORY, following);
    var shortcuts = new int[Enter.SHORTCUTS];
    Arrays.fill(shortcuts, -1);
    return new Enter(first, shortcuts);
  }

  private static boolean isFlatLoad(Instruction instruction) {
    return instruction.format() == Format.FLAT && instruction.has(Role.DST);
  }

  /**
   * Passes a block's first segment.
   *
   * @param shortcuts recent simple transitions: the old state's number in the high half, and the
   *     new one's in the low half. Threads share them with no lock, as an int is written whole
   */
  @SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
  private record Enter(Segment segment, int[] shortcuts) implements Step {
    static final int SHORTCUTS = 16;

    /** In a shortcut, says that the wave must keep its lanes in the first place. */
    private static final int KEEP_LANES = States.LISTED;

    @Override
    public void run(Wave wave) {
      int[] frame = wave.frame();
      int state = frame[Layout.ORDER_STATE];
      int shortcut = shortcuts[state & (SHORTCUTS - 1)];
      if (shortcut >> Short.SIZE != state) {
        runInFull(wave);
        return;
      }
      frame[Layout.ORDER_STATE] = shortcut & (KEEP_LANES - 1);
      if ((shortcut & KEEP_LANES) != 0) {
        wave.state(PROGRESS).masks[0] = wave.exec();
      }
    }

    private void runInFull(Wave wave) {
      Transition taken = wave.state(PROGRESS).pass(segment, wave, 0);
      if (taken.simple() && taken.place() <= 0) {
        int from = taken.from().number();
        shortcuts[from & (SHORTCUTS - 1)] =
            from << Short.SIZE | (taken.place() == 0 ? KEEP_LANES : 0) | taken.to().number();
      }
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

  /** The states of the automaton that watches a group. */
  private static final class Owner {
    private @Nullable States states;
  }

  /** What one wave keeps besides the number of its state. */
  private static final class Progress {
    private final long[] masks = new long[Walk.PLACES];
    private @Nullable State unlisted;
    private @Nullable Segment segment;

    State stateOf(Wave wave, States states) {
      int number = wave.frame()[Layout.ORDER_STATE];
      return number < States.LISTED ? states.numbered(number) : Objects.requireNonNull(unlisted);
    }

    Transition pass(Segment next, Wave wave, long inLds) {
      Transition transition = next.from(stateOf(wave, next.states()));
      wave.frame()[Layout.ORDER_STATE] = transition.to().number();
      keepLanes(transition.place(), wave.exec(), inLds);
      if (!transition.simple()) {
        unlisted = transition.to();
        segment = next;
        if (!transition.suspicions().isEmpty()) {
          confirm(transition.suspicions(), wave);
        }
      }
      return transition;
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
