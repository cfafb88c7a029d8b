package org.wavemu.emulator.check.waits;

/**
 * A stream of work that a wave starts and later waits for. Two queues may share a counter, but
 * their entries never keep order with each other.
 */
public enum Queue {
  /** Vector loads and atomics that return a value. Up to gfx9, vector stores too. */
  VECTOR_LOAD,
  VECTOR_STORE,
  LDS,
  /** Scalar memory and messages, which finish in any order. */
  SCALAR,
  /** On gfx6, the reading of a vector store's data from its registers. */
  STORE_DATA,
  /** From gfx12.5, the translation of an address. Until then the access may be replayed. */
  TRANSLATION,
  /** From gfx12.5, transfers between memory and LDS. */
  ASYNC,
  TENSOR
}
