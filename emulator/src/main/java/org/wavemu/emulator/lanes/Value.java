package org.wavemu.emulator.lanes;

/** A typed handle on a value in a {@link Graph}: one for the wave, or one for each lane. */
public sealed interface Value permits Bit, Word, Wide, F32, F64 {
  Node node();
}
