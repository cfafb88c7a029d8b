package org.wavemu.emulator.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.wavemu.emulator.fault.GroupId;

/**
 * One instruction that a wave has run, and what it changed.
 *
 * @param exec the mask that it ran under
 */
public record Executed(
    GroupId group,
    int wave,
    int pc,
    String instruction,
    long exec,
    List<Change> changes,
    List<Stored> stores) {
  private static final int MOST_SHOWN = 4;

  /** A new value in one lane of a register. A scalar register has only lane 0. */
  public record Change(Register register, int lane, int before, int after) {}

  /**
   * What one lane left in memory.
   *
   * @param memory the name of the buffer, or {@code LDS} or {@code scratch}
   * @param bytes in hexadecimal, in the order of their addresses
   */
  public record Stored(int lane, String memory, long offset, String bytes) {}

  /** The pc and the instruction, then the first few new values of each thing that changed. */
  @Override
  public String toString() {
    Stream<String> registers =
        changes.stream().map(Change::register).distinct().map(this::describe);
    Stream<String> memory =
        stores.isEmpty()
            ? Stream.empty()
            : Stream.of(
                abridged(
                    stores.stream()
                        .map(each -> each.memory + "+" + each.offset + "=" + each.bytes)
                        .toList()));
    String effects = Stream.concat(registers, memory).collect(joining("; "));
    return "0x%04x  %s"
        .formatted(
            pc, effects.isEmpty() ? instruction : "%-48s ; %s".formatted(instruction, effects));
  }

  private String describe(Register register) {
    return register
        + " = "
        + abridged(
            changes.stream()
                .filter(change -> change.register.equals(register))
                .map(change ->
                    (register.perLane() ? "[" + change.lane + "]" : "")
                        + "0x"
                        + Integer.toHexString(change.after))
                .toList());
  }

  private static String abridged(List<String> parts) {
    String shown = parts.stream().limit(MOST_SHOWN).collect(joining(" "));
    return parts.size() > MOST_SHOWN
        ? shown + " and " + (parts.size() - MOST_SHOWN) + " more"
        : shown;
  }
}
