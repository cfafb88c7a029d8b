package org.wavemu.emulator.timing.device;

import java.util.Locale;
import java.util.Optional;

/** A number in a device description. Times are in shader cycles unless the name says otherwise. */
public enum Parameter {
  CLOCK_MHZ(1, 1e5, "the shader clock under load"),
  COMPUTE_UNITS(2, 4096, "compute units; a work-group processor has two"),
  SIMD_LANES(16, 32, "16 for the pipeline of GCN and CDNA, 32 for that of RDNA"),
  FIRST_LAUNCH_NS(0, 1e9, "what the first launch adds to the time between two events"),
  NEXT_LAUNCH_NS(0, 1e9, "what each further launch adds"),
  GROUP_INTERVAL(0, 1e4, "the least time between two work-groups' starts, over the device"),
  WAVE_INTERVAL(0, 1e4, "the same for two waves"),
  GROUP_START(0, 1e5, "from a free slot to a work-group's first instruction"),

  VALU_LATENCY(1, 1e3, "from a vector instruction to one that needs its result"),
  VALU_QUEUE(0, 64, "vector instructions that can be issued and still wait for their operands"),
  MULTIPLY_CYCLES(1, 1e3, "a pass of a 32-bit integer multiplication"),
  SHIFT64_CYCLES(1, 1e3, "a pass of a 64-bit shift"),
  TRANS_CYCLES(1, 1e3, "a pass of a transcendental function"),
  TRANS_LATENCY(1, 1e3, "from a transcendental function to a use of its result"),
  F64_ADD_CYCLES(1, 1e3, "a pass of most operations on doubles"),
  F64_FMA_CYCLES(1, 1e3, "a pass of a multiplication of doubles"),
  F64_TRANS_CYCLES(1, 1e3, "a pass of a transcendental function of a double"),
  VALU_TO_MEMORY(0, 1e3, "from a vector instruction to a vector memory or LDS one"),
  VALU_TO_SCALAR(0, 1e3, "from a vector instruction to a scalar one that reads its result"),
  SALU_AFTER_MASK(0, 1e3, "from a vector write of a scalar register to any scalar arithmetic"),
  SALU_TO_VECTOR(0, 1e3, "from scalar arithmetic to a vector or scalar-memory use of its result"),
  SALU_TO_BRANCH(0, 1e3, "the same for a branch or a vector memory instruction"),
  SOURCE_HOLD(0, 1e3, "from a vector memory instruction to a write of its source registers"),
  CONTROL_GAP(0, 1e3, "from any other instruction to a wait, a nop or their kin"),
  BRANCH_TAKEN(1, 1e3, "from a taken branch to the next instruction"),
  BRANCH_UNTAKEN(1, 1e3, "from a branch that is not taken to the next instruction"),
  BARRIER_LATENCY(0, 1e4, "from the last wave's arrival to the release"),

  LDS_LATENCY(1, 1e4, "an LDS access without conflicts"),
  SCALAR_KIB(1, 1024, "the scalar cache"),
  SCALAR_LATENCY(1, 1e4, "a hit in it"),
  VECTOR_KIB(1, 1024, "a compute unit's vector cache"),
  VECTOR_WAYS(1, 256, "its lines in a set, which also bound the misses in flight there"),
  VECTOR_LATENCY(1, 1e4, "a hit in it"),
  LINE_BYTES(64, 128, "a cache line"),
  FILL_BYTES(1, 1e4, "what a compute unit moves to or from the shared caches in a cycle"),
  STORE_LATENCY(1, 1e5, "from a store to its acknowledgement"),
  LOADED_LATENCY(1, 10, "how many times longer a shared cache takes at its full bandwidth"),

  GL1_KIB(0, 1 << 14, "each read-only cache of a shader array, or 0"),
  GL1_COUNT(1, 256, "how many there are"),
  GL1_LATENCY(0, 1e5, "a load that hits there"),
  GL1_GBS(0, 1e7, "their bandwidth together, in GB/s"),
  L2_KIB(1, 1 << 17, "each L2 cache"),
  L2_COUNT(1, 64, "how many there are; work-groups take turns among them"),
  L2_LATENCY(1, 1e5, "a load that hits there"),
  L2_GBS(1, 1e7, "their bandwidth together, for reads"),
  L3_KIB(0, 1 << 20, "the Infinity Cache, or 0"),
  L3_LATENCY(0, 1e5, "a load that hits there"),
  L3_GBS(0, 1e7, "its bandwidth"),
  DRAM_LATENCY(1, 1e5, "a load that misses every cache"),
  DRAM_QUEUEING(0, 10, "the share of that which is added at half of its bandwidth"),
  DRAM_GBS(1, 1e7, "the bandwidth with unlimited requests in flight");

  private final double least;
  private final double most;
  private final String meaning;

  Parameter(double least, double most, String meaning) {
    this.least = least;
    this.most = most;
    this.meaning = meaning;
  }

  /** Its name in a description. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String meaning() {
    return meaning;
  }

  /** What is wrong with a value, if anything. */
  Optional<String> objection(double value) {
    boolean twoValues = this == SIMD_LANES || this == LINE_BYTES;
    if (twoValues ? value == least || value == most : value >= least && value <= most) {
      return Optional.empty();
    }
    String rule = twoValues ? "%s is %d or %d" : "%s is from %d to %d";
    return Optional.of(String.format(Locale.ROOT, rule, key(), (long) least, (long) most));
  }
}
