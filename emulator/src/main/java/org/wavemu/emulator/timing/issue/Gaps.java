package org.wavemu.emulator.timing.issue;

import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Parameter;

/** The GPU's distances between instructions, in fields since every instruction asks for some. */
record Gaps(
    int cadence,
    int valuLatency,
    int valuToMemory,
    int valuToScalar,
    int saluAfterMask,
    int saluToVector,
    int saluToBranch,
    int sourceHold,
    int control,
    int branchTaken) {
  static Gaps of(Gpu gpu) {
    return new Gaps(
        gpu.cadence(),
        gpu.whole(Parameter.VALU_LATENCY),
        gpu.whole(Parameter.VALU_TO_MEMORY),
        gpu.whole(Parameter.VALU_TO_SCALAR),
        gpu.whole(Parameter.SALU_AFTER_MASK),
        gpu.whole(Parameter.SALU_TO_VECTOR),
        gpu.whole(Parameter.SALU_TO_BRANCH),
        gpu.whole(Parameter.SOURCE_HOLD),
        gpu.whole(Parameter.CONTROL_GAP),
        gpu.whole(Parameter.BRANCH_TAKEN));
  }
}
