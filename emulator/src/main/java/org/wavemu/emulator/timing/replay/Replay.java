package org.wavemu.emulator.timing.replay;

import java.util.List;

/**
 * What came of replaying one unit.
 *
 * @param cycles until its last wave ended
 * @param groupInterval the cycles from one group's start to the next, once the unit was full
 * @param sites by address
 * @param usage how busy each part was
 * @param bytes what was moved to and from each shared level
 */
public record Replay(
    long cycles,
    double groupInterval,
    List<Site> sites,
    List<Usage> usage,
    List<Double> bytes,
    List<Timeline> waves) {
  // Names of parts. A level's ends in BANDWIDTH.
  public static final String LDS = "the LDS";
  public static final String VECTOR_CACHE = "the vector cache";
  public static final String DISPATCHER = "the dispatcher";
  public static final String BANDWIDTH = " bandwidth";

  /** The share of the time, from 0 to 1, in which a part of the GPU was busy. */
  public record Usage(String part, double share) {}
}
