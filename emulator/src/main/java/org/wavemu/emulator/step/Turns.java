package org.wavemu.emulator.step;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.dispatch.Dispatch;
import org.wavemu.emulator.dispatch.GroupFaults;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;

/**
 * Whose turn it is in one launch. A turn is an exact number of instructions, so the order is the
 * same whether they run in blocks or one by one.
 */
final class Turns {
  private static final int TURN = 100_000;
  private static final int MOST_RESIDENT_GROUPS = 2048;

  private final Dispatch dispatch;
  private final long groupCount;
  private final Deque<Group> resident = new ArrayDeque<>();
  private @Nullable Group spare;
  private long nextGroup;
  private int index;
  private long turnEnd = -1;
  private boolean spun;
  private boolean ran;
  private boolean progressed;

  Turns(Dispatch dispatch, long firstGroup) {
    this.dispatch = dispatch;
    this.groupCount = dispatch.launch().grid().groupCount();
    this.nextGroup = firstGroup;
  }

  /** The wave that runs next, or null when no group is resident. */
  @Nullable Wave current() {
    for (Group group = resident.peek(); group != null; group = resident.peek()) {
      if (index == group.waveCount()) {
        endRound(group);
        continue;
      }
      Wave wave = group.wave(index);
      spun |= wave.status() == Wave.Status.SPINNING;
      wave.resume();
      if (wave.status() == Wave.Status.READY && turnEnd < 0) {
        turnEnd = wave.executed() + Math.min(TURN, dispatch.launch().stepLimit() + 1);
      }
      if (wave.status() == Wave.Status.READY && wave.executed() < turnEnd) {
        return wave;
      }
      ran |= turnEnd >= 0;
      progressed |= turnEnd >= 0 && !spun;
      spun = false;
      turnEnd = -1;
      index++;
    }
    return null;
  }

  /** How many more instructions the current wave may run. */
  long left(Wave wave) {
    return turnEnd - wave.executed();
  }

  private void endRound(Group group) {
    if (group.ended()) {
      dispatch.end(group);
      spare = resident.remove();
    } else if (!ran) {
      throw GroupFaults.deadlock(group);
    } else if (group.executed() > dispatch.launch().stepLimit()) {
      throw GroupFaults.stepLimit(group, dispatch.launch().stepLimit());
    } else if (!progressed) {
      resident.add(resident.remove());
      if (hasMoreGroups() && resident.size() < MOST_RESIDENT_GROUPS) {
        startGroup();
      }
    }
    index = 0;
    ran = false;
    progressed = false;
  }

  boolean hasMoreGroups() {
    return nextGroup < groupCount;
  }

  long nextGroup() {
    return nextGroup;
  }

  void startGroup() {
    Group group =
        spare != null
            ? spare
            : dispatch.newGroup(fault -> {
              throw new FaultException(fault);
            });
    spare = null;
    dispatch.begin(group, nextGroup++);
    resident.push(group);
  }

  /** The waves of the resident groups. */
  List<Wave> waves() {
    return resident.stream()
        .flatMap(group -> IntStream.range(0, group.waveCount()).mapToObj(group::wave))
        .toList();
  }
}
