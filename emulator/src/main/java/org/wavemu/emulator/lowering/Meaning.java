package org.wavemu.emulator.lowering;

/** What an instruction does, told to a {@link Lowering} in lane operations. */
@FunctionalInterface
public interface Meaning {
  void lower(Lowering at);
}
