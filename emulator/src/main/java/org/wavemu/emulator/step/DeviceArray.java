package org.wavemu.emulator.step;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.wavemu.decoder.InputException;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** A buffer in device memory that began as a copy of a Java array. */
public final class DeviceArray {
  private final Allocation allocation;
  private final MemorySegment host;

  DeviceArray(AddressSpace memory, String name, Object array) {
    host =
        switch (array) {
          case byte[] values -> MemorySegment.ofArray(values);
          case short[] values -> MemorySegment.ofArray(values);
          case int[] values -> MemorySegment.ofArray(values);
          case long[] values -> MemorySegment.ofArray(values);
          case float[] values -> MemorySegment.ofArray(values);
          case double[] values -> MemorySegment.ofArray(values);
          default ->
              throw new InputException(
                  name
                      + " is a "
                      + array.getClass().getSimpleName()
                      + ", which is no number and no array of primitive numbers");
        };
    allocation = memory.allocate(name, host.byteSize());
    allocation.bytes().copyFrom(host);
  }

  public long address() {
    return allocation.address();
  }

  Allocation allocation() {
    return allocation;
  }

  public byte[] bytes() {
    return allocation.bytes().toArray(ValueLayout.JAVA_BYTE);
  }

  public int[] ints() {
    return allocation.bytes().toArray(ValueLayout.JAVA_INT);
  }

  public float[] floats() {
    return allocation.bytes().toArray(ValueLayout.JAVA_FLOAT);
  }

  /** Gives the Java array the buffer's present contents. */
  public void copyBack() {
    host.copyFrom(allocation.bytes());
  }
}
