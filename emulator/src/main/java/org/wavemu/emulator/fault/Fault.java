package org.wavemu.emulator.fault;

import org.jspecify.annotations.Nullable;

/**
 * One fault, as every report shows it. A {@code pc} is an address in the code object, as in a
 * listing.
 *
 * @param message what happened, as a sentence without its capital and full stop
 * @param site null when no instruction is to blame, as for a launch limit
 * @param other the other instruction involved, such as the load that was not waited for
 * @param cure what would mend it, such as "needs `s_waitcnt vmcnt(1)`"
 */
public record Fault(
    FaultKind kind,
    String message,
    String kernel,
    @Nullable Site site,
    @Nullable Other other,
    @Nullable String cure) {

  /**
   * Where a fault happened.
   *
   * @param wave the wave's index in its group
   * @param lanes the mask of the lanes at fault; 0 if it is the wave as a whole
   */
  public record Site(GroupId group, int wave, long lanes, int pc, String instruction) {}

  /**
   * A second instruction.
   *
   * @param part what it has to do with the fault, such as "v2 is loaded here"
   */
  public record Other(String part, int pc, String instruction) {}

  /** A fault of a launch as a whole. */
  public static Fault of(FaultKind kind, String kernel, String message) {
    return new Fault(kind, message, kernel, null, null, null);
  }

  public Fault with(Other instruction) {
    return new Fault(kind, message, kernel, site, instruction, cure);
  }

  public Fault curedBy(String change) {
    return new Fault(kind, message, kernel, site, other, change);
  }

  /** The fault in a few lines of text. */
  @Override
  public String toString() {
    var text = new StringBuilder(kind + " in " + kernel + ": " + message);
    if (site != null) {
      text.append("\n  at 0x%x: %s".formatted(site.pc, site.instruction));
      text.append("\n  in group ").append(site.group).append(", wave ").append(site.wave);
      if (site.lanes != 0) {
        text.append(", lane ").append(Long.numberOfTrailingZeros(site.lanes));
      }
    }
    if (other != null) {
      text.append("\n  %s, at 0x%x: %s".formatted(other.part, other.pc, other.instruction));
    }
    if (cure != null) {
      text.append("\n  ").append(cure);
    }
    return text.toString();
  }
}
