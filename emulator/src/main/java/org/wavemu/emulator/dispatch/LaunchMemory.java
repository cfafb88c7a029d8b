package org.wavemu.emulator.dispatch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.check.definedness.Definedness;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.kernels.abi.DispatchPacket;
import org.wavemu.kernels.abi.KernargSegment;
import org.wavemu.kernels.abi.RuntimeAddresses;
import org.wavemu.kernels.printf.PrintfBuffer;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** What a runtime puts in device memory for one launch: arguments, dispatch packet and queue. */
final class LaunchMemory implements AutoCloseable {
  private static final int QUEUE_BYTES = 256;

  /** Where {@code amd_queue_t} keeps the high words of the LDS and private apertures. */
  private static final int QUEUE_APERTURES_WORD = 16;

  private final AddressSpace memory;
  private final List<Allocation> owned = new ArrayList<>();
  private final Allocation queue;
  private final Allocation arguments;
  private final Allocation packet;
  private final List<String> printfFormats;
  private final @Nullable Allocation printfBuffer;
  private final long ldsBytes;

  LaunchMemory(AddressSpace memory, Launch launch, long imageAddress, List<String> printfFormats) {
    this.memory = memory;
    this.printfFormats = printfFormats;
    try {
      printfBuffer = printfFormats.isEmpty() ? null : emptyPrintfBuffer();
      queue = place("the queue", new byte[QUEUE_BYTES]);
      queue.words()[QUEUE_APERTURES_WORD] = (int) (AddressSpace.LDS_APERTURE >> 32);
      queue.words()[QUEUE_APERTURES_WORD + 1] = (int) (AddressSpace.PRIVATE_APERTURE >> 32);
      var runtime =
          new RuntimeAddresses(
              printfBuffer == null ? 0 : printfBuffer.address(),
              0,
              0,
              queue.address(),
              AddressSpace.LDS_APERTURE,
              AddressSpace.PRIVATE_APERTURE);
      KernargSegment segment =
          KernargSegment.pack(
              launch.kernel(), launch.grid(), launch.arguments(), launch.sharedBytes(), runtime);
      ldsBytes = segment.ldsBytes();
      arguments = place("the kernel's arguments", segment.bytes());
      long descriptor = imageAddress + launch.kernel().descriptorAddress();
      packet =
          place(
              "the dispatch packet",
              DispatchPacket.encode(
                  launch.grid(),
                  (int) launch.scratchBytes(),
                  (int) ldsBytes,
                  descriptor,
                  arguments.address()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Allocation place(String name, byte[] contents) {
    Allocation allocation = memory.allocate(name, contents.length);
    owned.add(allocation);
    allocation.write(0, contents);
    allocation.markConstant();
    return allocation;
  }

  private Allocation emptyPrintfBuffer() {
    Allocation buffer = memory.allocate("the printf buffer", PrintfBuffer.BYTES);
    owned.add(buffer);
    PrintfBuffer.clear(buffer.words());
    return buffer;
  }

  Optional<Fault> checkPrinted(Definedness definedness, String kernel) {
    return printfBuffer == null
        ? Optional.empty()
        : definedness.checkPrinted(
            printfBuffer, words -> PrintfBuffer.text(words, printfFormats), kernel);
  }

  String printed() {
    return printfBuffer == null ? "" : PrintfBuffer.text(printfBuffer.words(), printfFormats);
  }

  long ldsBytes() {
    return ldsBytes;
  }

  long queueAddress() {
    return queue.address();
  }

  long packetAddress() {
    return packet.address();
  }

  long argumentsAddress() {
    return arguments.address();
  }

  /** A dword of the arguments, or zero past their end. */
  int argumentDword(int index) {
    return index < arguments.words().length ? arguments.words()[index] : 0;
  }

  @Override
  public void close() {
    owned.forEach(memory::free);
    owned.clear();
  }
}
