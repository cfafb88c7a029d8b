package org.wavemu.emulator.debug;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.emulator.wave.Wave;

/**
 * Some waves, as users write them: {@code 3,1:2} is wave 2 of group (3, 1, 0), {@code 3,1} all of
 * that group, {@code *:0} the first wave of every group, and {@code *} all.
 *
 * @param group the ids along x, y and z, or none for every group
 * @param index -1 for every wave
 */
public record WaveChoice(List<Integer> group, int index) implements Predicate<Wave> {
  public static final WaveChoice ALL = new WaveChoice(List.of(), -1);

  private static final Pattern SYNTAX =
      Pattern.compile("(?:\\*|(\\d{1,9}(?:,\\d{1,9}){0,2}))(?::(\\d{1,2}))?");

  public static WaveChoice parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new InputException(
          "'" + text + "' names no waves; write GROUP:WAVE as in 3:0 or 3,1:0, or GROUP alone");
    }
    List<Integer> group =
        parts.group(1) == null
            ? List.of()
            : Stream.of((parts.group(1) + ",0,0").split(","))
                .limit(3)
                .map(Integer::valueOf)
                .toList();
    return new WaveChoice(group, parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2)));
  }

  public static WaveChoice of(Wave wave) {
    return of(wave.group().id(), wave.index());
  }

  public static WaveChoice of(GroupId group, int index) {
    return new WaveChoice(List.of(group.x(), group.y(), group.z()), index);
  }

  @Override
  public boolean test(Wave wave) {
    for (int axis = 0; axis < group.size(); axis++) {
      if (group.get(axis) != wave.group().id(axis)) {
        return false;
      }
    }
    return index < 0 || index == wave.index();
  }

  @Override
  public String toString() {
    String ids =
        group.isEmpty()
            ? "*"
            : (group.get(0) + "," + group.get(1) + "," + group.get(2)).replaceFirst("(,0)+$", "");
    return index < 0 ? ids : ids + ":" + index;
  }
}
