package org.wavemu.emulator.access;

import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** Describes an access that is outside every allocation. */
final class OutOfBounds {
  private OutOfBounds() {}

  static FaultException fault(Wave wave, Addresses addresses, String verb, long address) {
    long strays = 0;
    for (long rest = addresses.lanes(wave); addresses.count() > 1 && rest != 0; rest &= rest - 1) {
      if (addresses.holder(wave, addresses.of(wave, Long.numberOfTrailingZeros(rest))) == null) {
        strays |= Long.lowestOneBit(rest);
      }
    }
    String message = "a %d-byte %s at %s".formatted(addresses.bytes(), verb, place(wave, address));
    return new FaultException(wave.fault(FaultKind.OUT_OF_BOUNDS, addresses.pc(), strays, message));
  }

  private static String place(Wave wave, long address) {
    Allocation near = wave.allocationNear(address);
    if (near == null) {
      near = nearest(wave, address);
      return "0x%x is in no buffer; the nearest, %s, starts at 0x%x"
          .formatted(address, near.name(), near.address());
    }
    long perLane = near.laneOffset(address - near.address());
    long size = near.size() / near.stride();
    String where =
        perLane < 0
            ? "is " + -perLane + " bytes before the start"
            : perLane < size
                ? "runs over the end"
                : "is " + (perLane - size) + " bytes past the end";
    return "offset %d %s of %s, which has %d bytes".formatted(perLane, where, near.name(), size);
  }

  private static Allocation nearest(Wave wave, long address) {
    Allocation nearest = wave.scratch();
    double best = Double.POSITIVE_INFINITY;
    for (Allocation allocation : wave.group().memory().allocations()) {
      double distance = Math.abs((double) allocation.address() - (double) address);
      if (distance < best) {
        best = distance;
        nearest = allocation;
      }
    }
    return nearest;
  }
}
