package org.wavemu.emulator.meaning.control;

import static org.wavemu.decoder.instruction.Role.DST;
import static org.wavemu.decoder.instruction.Role.SRC0;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.MeaningTable;
import org.wavemu.emulator.wave.Barrier;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * The group's barrier, whole or split, and the named barriers. No launch has clusters, and no wave
 * a trap handler, so their barriers do nothing; nor does any in a group of one wave.
 */
final class Barriers {
  private static final int GROUP_BARRIER = -1;

  private Barriers() {}

  /** Work on a barrier, given the member count in the upper half of M0. It gives a result. */
  private interface Action {
    int apply(Wave wave, Barrier barrier, int members);
  }

  static void define(MeaningTable table) {
    table.define(
        "s_barrier",
        at -> {
          perform(at, at.word(GROUP_BARRIER), 0, Barriers::signal);
          await(at, GROUP_BARRIER);
        });
    table.define("s_barrier_wait", at -> await(at, (short) Control.immediate(at)));
    table.define("s_barrier_signal", at -> perform(at, named(at), 0, Barriers::signal));
    table.define(
        "s_barrier_signal_isfirst",
        at -> at.setScc(perform(at, named(at), 1, Barriers::signal).notEqualTo(0)));
    table.define("s_barrier_init", at -> perform(at, named(at), 0, Barriers::init));
    table.define("s_barrier_join", Barriers::join);
    table.define("s_barrier_leave", Barriers::leave);
    table.define(
        "s_get_barrier_state",
        at ->
            at.write(at.instruction().operand(DST), 0, perform(at, named(at), 0, Barriers::state)));
  }

  /** Gives 1 to the first wave that signals. */
  private static int signal(Wave wave, Barrier barrier, int members) {
    if (members != 0 && barrier.signals() == 0) {
      barrier.expect(members);
    }
    int first = barrier.signals() == 0 ? 1 : 0;
    barrier.signal(wave);
    return first;
  }

  private static int init(Wave unused, Barrier barrier, int members) {
    barrier.expect(members);
    return 0;
  }

  private static int state(Wave unusedWave, Barrier barrier, int unusedMembers) {
    return 1 | barrier.expected() << 4 | barrier.signals() << 16;
  }

  private static void join(Lowering at) {
    at.perform(wave -> {
      Barrier former = joined(wave);
      if (former != null) {
        former.forget(wave);
      }
    });
    perform(
        at,
        named(at),
        0,
        (wave, barrier, _) -> {
          barrier.join(wave);
          return 0;
        });
  }

  /** SCC tells whether the wave was the last member. */
  private static void leave(Lowering at) {
    List<Word> last =
        at.graph().perform((_, results) -> new Leave(results[0]), List.of(), 1, false);
    at.setScc(last.getFirst().notEqualTo(0));
  }

  private static void await(Lowering at, int id) {
    at.perform(new Await(at.pc(), id));
    at.flow().endBlock();
  }

  /** A barrier's id, with the member count above it if it comes from M0. */
  private static Word named(Lowering at) {
    Operand operand = at.instruction().operand(SRC0);
    Word value = at.read(operand, 0);
    return operand.isConstant() ? value : value.and(0x7f001f);
  }

  private static Word perform(Lowering at, Word id, int ifAbsent, Action action) {
    return at.graph()
        .perform(
            (inputs, results) -> new Act(inputs[0], results[0], ifAbsent, action),
            List.of(id),
            1,
            false)
        .getFirst();
  }

  private static @Nullable Barrier find(Wave wave, int id) {
    Group group = wave.group();
    if (group.waveCount() == 1 || id > Group.NAMED_BARRIERS) {
      return null;
    }
    return id == GROUP_BARRIER ? group.barrier() : id > 0 ? group.barrier(id) : null;
  }

  private static @Nullable Barrier joined(Wave wave) {
    for (int id = 1; id <= Group.NAMED_BARRIERS; id++) {
      if (wave.group().barrier(id).hasMember(wave)) {
        return wave.group().barrier(id);
      }
    }
    return null;
  }

  private record Act(int operand, int result, int ifAbsent, Action action) implements Step {
    @Override
    public void run(Wave wave) {
      int bits = wave.frame()[operand];
      Barrier barrier = find(wave, (short) bits);
      wave.frame()[result] =
          barrier == null ? ifAbsent : action.apply(wave, barrier, Math.max(0, bits >> 16));
    }
  }

  /** Any positive id means the barrier that the wave has joined. */
  private record Await(int pc, int id) implements Step {
    @Override
    public void run(Wave wave) {
      Barrier barrier = id > 0 ? joined(wave) : find(wave, id);
      if (barrier != null) {
        barrier.await(wave, pc);
      }
    }
  }

  private record Leave(int result) implements Step {
    @Override
    public void run(Wave wave) {
      Barrier barrier = joined(wave);
      if (barrier != null) {
        barrier.leave(wave);
      }
      wave.frame()[result] = barrier == null || barrier.expected() == 0 ? 1 : 0;
    }
  }
}
