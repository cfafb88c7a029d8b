package org.wavemu.emulator.timing.device;

/**
 * A level of memory that compute units share: a cache, or DRAM.
 *
 * @param bytes of each instance; zero for DRAM
 * @param latency of a load that is served here, in cycles
 * @param bytesPerCycle of all instances together
 * @param writable whether stores stop here
 */
public record Level(
    String name, long bytes, int instances, int latency, double bytesPerCycle, boolean writable) {}
