package org.wavemu.emulator.debug;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.step.Register;
import org.wavemu.emulator.wave.Wave;

/**
 * A register, or one lane of it: {@code v3}, {@code v3[5]}, {@code v[2:3][5]}.
 *
 * @param lane -1 for all
 */
public record Lanes(Register register, int lane) {
  private static final Pattern WITH_LANE = Pattern.compile("(.+[\\d\\]])\\[(\\d{1,4})]");

  public static Lanes parse(String text, int waveSize) {
    Matcher parts = WITH_LANE.matcher(text.strip());
    if (!parts.matches()) {
      return new Lanes(Register.named(text, waveSize), -1);
    }
    var lanes =
        new Lanes(Register.named(parts.group(1), waveSize), Integer.parseInt(parts.group(2)));
    if (!lanes.register.perLane() || lanes.lane >= waveSize) {
      throw new InputException(lanes.register + " has no lane " + lanes.lane);
    }
    return lanes;
  }

  /** The one lane, or else the active ones. A scalar has lane 0. */
  IntStream chosenOrActive(Wave wave) {
    return lane >= 0 || !register.perLane()
        ? IntStream.of(Math.max(0, lane))
        : IntStream.range(0, 64).filter(each -> (wave.exec() >>> each & 1) != 0);
  }

  boolean includes(Register single, int otherLane) {
    int dword = single.index() - register.index();
    return single.file() == register.file()
        && dword >= 0
        && dword < register.dwords()
        && (lane < 0 || lane == otherLane);
  }

  @Override
  public String toString() {
    return lane < 0 ? register.toString() : register + "[" + lane + "]";
  }
}
