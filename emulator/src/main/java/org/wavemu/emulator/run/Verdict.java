package org.wavemu.emulator.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How a case came out.
 *
 * @param summary a line that says why, or for a pass a note or nothing
 * @param details what else there is to say, in paragraphs: mismatches, a compiler's errors
 */
public record Verdict(
    Status status, String summary, List<String> details, List<FaultReport> faults) {
  /** The four outcomes. An error means that the case could not be run at all. */
  public enum Status {
    PASS,
    FAIL,
    ERROR,
    SKIP;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A verdict whose summary is the first line of a message. */
  public static Verdict of(Status status, String message) {
    String[] parts = message.split("\n", 2);
    return new Verdict(
        status, parts[0], parts.length == 1 ? List.of() : List.of(parts[1]), List.of());
  }

  /** The faults' reports and the details. */
  public String explanation() {
    List<String> paragraphs = new ArrayList<>();
    faults.forEach(fault -> paragraphs.add(fault.text()));
    paragraphs.addAll(details);
    return String.join("\n", paragraphs);
  }
}
