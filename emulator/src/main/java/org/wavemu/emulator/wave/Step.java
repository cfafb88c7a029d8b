package org.wavemu.emulator.wave;

/** A piece of work on a wave. One step serves all waves on all threads, so it has no state. */
@FunctionalInterface
public interface Step {
  void run(Wave wave);

  /** The same work, for compiled blocks on a host whose vectors are warm. */
  default Step withVectors() {
    return this;
  }
}
