package org.wavemu.emulator.check;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Addresses;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Group;
import org.wavemu.emulator.wave.Wave;

/**
 * A second opinion on a barrier's mutant. It notes each access to a byte that another wave of the
 * group has touched since the last barrier, if one of the two is a plain store.
 */
final class PlainRaces implements Monitor {
  private final Map<Integer, Survival> findings;
  private final Map<Long, Set<Touch>> touched = new HashMap<>();
  private int barriers;

  private record Touch(int wave, boolean stores, int value) {}

  /** For a run on one thread. */
  PlainRaces(Map<Integer, Survival> findings) {
    this.findings = findings;
  }

  @Override
  public void groupBegins(Group group) {
    touched.clear();
  }

  @Override
  public void accessed(Lowering at, Access access, List<Word> data, List<Word> results) {
    boolean stores = access.kind() == Access.Kind.STORE && !access.coherent();
    List<Word> value = stores ? List.of(data.getFirst()) : List.of();
    Effect note =
        (inputs, _) -> {
          Addresses addresses = access.locate(inputs);
          return wave -> note(wave, addresses, stores ? inputs[Access.OPERANDS] : -1);
        };
    at.graph().perform(note, access.operands(value));
  }

  private void note(Wave wave, Addresses addresses, int storedRow) {
    if (wave.group().barrier().completions() != barriers) {
      barriers = wave.group().barrier().completions();
      touched.clear();
    }
    for (long lanes = addresses.lanes(wave); lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      long address = addresses.of(wave, lane);
      var touch =
          new Touch(
              wave.index(), storedRow >= 0, storedRow < 0 ? 0 : wave.frame()[storedRow + lane]);
      boolean shared = !wave.scratch().equals(wave.allocationNear(address));
      for (int i = 0; shared && i < addresses.bytes(); i++) {
        Set<Touch> others = touched.computeIfAbsent(address + i, _ -> new HashSet<>());
        if (others.add(touch) && others.stream().anyMatch(other -> conflict(touch, other))) {
          findings.put(addresses.pc(), Survival.MISSED);
        }
      }
    }
  }

  private static boolean conflict(Touch one, Touch other) {
    return one.wave != other.wave
        && (one.stores != other.stores || (one.stores && one.value != other.value));
  }
}
