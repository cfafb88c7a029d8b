package org.wavemu.emulator.timing;

import java.util.Locale;

/**
 * How long some launches take on a device, with their overhead.
 *
 * @param sampled whether it rests on only some of the work-groups, or on the start of long ones
 */
public record Estimate(
    String device,
    long cycles,
    double microseconds,
    boolean warm,
    boolean sampled,
    long sampledGroups,
    long groups) {
  /** Such as {@code 41,920 cycles, 20.0 us on MI300A (sampled 64 of 32,768 work-groups)}. */
  public String text() {
    String sample =
        String.format(Locale.ROOT, " (sampled %,d of %,d work-groups)", sampledGroups, groups);
    return String.format(Locale.ROOT, "%,d cycles, %.1f us on %s", cycles, microseconds, device)
        + (warm ? "" : ", cold")
        + (sampled ? sample : "");
  }
}
