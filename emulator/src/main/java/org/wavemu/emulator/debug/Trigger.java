package org.wavemu.emulator.debug;

import java.util.Set;
import java.util.function.Predicate;
import org.wavemu.emulator.wave.Wave;

/** Something that stops a run, in either direction. */
public sealed interface Trigger {
  /** The waves that can set it off. */
  Predicate<Wave> waves();

  /** A wave is about to run one of these instructions, and the condition holds. */
  record Breakpoint(Set<Integer> pcs, Predicate<Wave> waves, Predicate<Wave> condition)
      implements Trigger {}

  /** An instruction changes a register, or if {@code evenUnchanged}, writes it. */
  record RegisterWrite(Lanes lanes, Predicate<Wave> waves, boolean evenUnchanged)
      implements Trigger {}

  /** An instruction writes any of these bytes. */
  record MemoryWrite(long address, long bytes, Predicate<Wave> waves) implements Trigger {}
}
