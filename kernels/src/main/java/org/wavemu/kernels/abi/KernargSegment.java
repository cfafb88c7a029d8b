package org.wavemu.kernels.abi;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.abi.ArgumentValue.Bytes;
import org.wavemu.kernels.abi.ArgumentValue.Local;
import org.wavemu.kernels.abi.ArgumentValue.Pointer;
import org.wavemu.kernels.elf.ByteWriter;
import org.wavemu.kernels.object.Argument;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelMetadata;

/** The arguments of one launch as the kernel reads them, and the LDS that they call for. */
public final class KernargSegment {
  private static final int MOST_BYTES = 1 << 20;
  private static final int LOCAL_ALIGNMENT_WITHOUT_METADATA = 16;

  private final Kernel kernel;
  private final byte[] bytes;
  private long ldsBytes;

  private KernargSegment(Kernel kernel, List<Argument> layout, int dynamicLdsBytes) {
    this.kernel = kernel;
    long size = kernel.descriptor().kernargBytes();
    for (Argument argument : layout) {
      size = Math.max(size, (long) argument.offset() + argument.size());
    }
    if (size > MOST_BYTES) {
      throw error("its arguments take " + size + " bytes, and the limit is " + MOST_BYTES);
    }
    bytes = new byte[(int) alignUp(size, Integer.BYTES)];
    ldsBytes = (long) kernel.descriptor().ldsBytes() + dynamicLdsBytes;
  }

  /**
   * Places the caller's arguments and fills in the hidden ones. A kernel without metadata gets the
   * values in order at their natural alignment.
   *
   * @param dynamicLdsBytes HIP's {@code extern __shared__} memory, which follows the fixed LDS
   * @throws InputException if the values do not fit what the metadata describes
   */
  public static KernargSegment pack(
      Kernel kernel,
      Grid grid,
      List<ArgumentValue> values,
      int dynamicLdsBytes,
      RuntimeAddresses runtime) {
    KernelMetadata metadata = kernel.metadata().orElse(null);
    // Hand-written metadata often leaves the arguments out, and gives only their total size.
    if (metadata != null && metadata.arguments().isEmpty() && metadata.kernargBytes() > 0) {
      metadata = null;
    }
    List<Argument> layout = metadata == null ? naturalLayout(values) : metadata.arguments();
    var segment = new KernargSegment(kernel, layout, dynamicLdsBytes);
    segment.putExplicit(metadata == null ? layout : metadata.explicitArguments(), values);
    for (Argument argument : layout) {
      if (argument.isHidden()) {
        segment.put(argument, segment.hiddenValue(argument.valueKind(), grid, runtime));
      }
    }
    return segment;
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** All the LDS of a work-group: fixed, dynamic, and behind {@code local} pointers. */
  public long ldsBytes() {
    return ldsBytes;
  }

  private static List<Argument> naturalLayout(List<ArgumentValue> values) {
    List<Argument> layout = new ArrayList<>();
    int end = 0;
    for (ArgumentValue value : values) {
      int size =
          switch (value) {
            case Bytes given -> given.bytes().length;
            case Pointer _ -> Long.BYTES;
            case Local _ -> Integer.BYTES;
          };
      int offset = (int) alignUp(end, value instanceof Bytes given ? given.alignment() : size);
      String kind = value instanceof Local ? "dynamic_shared_pointer" : "by_value";
      layout.add(
          new Argument("", "", kind, offset, size, "", LOCAL_ALIGNMENT_WITHOUT_METADATA, false));
      end = offset + size;
    }
    return layout;
  }

  private void putExplicit(List<Argument> arguments, List<ArgumentValue> values) {
    if (arguments.size() != values.size()) {
      List<String> names = arguments.stream().map(Argument::description).toList();
      throw error(
          "it takes %d arguments (%s), and was given %d"
              .formatted(arguments.size(), String.join(", ", names), values.size()));
    }
    for (int i = 0; i < values.size(); i++) {
      Argument argument = arguments.get(i);
      ArgumentValue value = values.get(i);
      if (argument.isLocalPointer() != value instanceof Local) {
        throw mismatch(
            i,
            argument,
            argument.isLocalPointer() ? "needs a size of local memory" : "is not a local pointer");
      }
      switch (value) {
        case Local(int size) -> put(argument, allocateLds(size, argument.pointeeAlignment()));
        case Pointer(long address) -> {
          requireSize(i, argument, Long.BYTES, "an address of 8");
          put(argument, address);
        }
        case Bytes given -> {
          byte[] data = given.bytes();
          if (!isPaddedTriple(data.length, argument)) {
            requireSize(i, argument, data.length, Integer.toString(data.length));
          }
          System.arraycopy(data, 0, bytes, argument.offset(), data.length);
        }
      }
    }
  }

  /** A vector of three elements takes the room of four. */
  private static boolean isPaddedTriple(int size, Argument argument) {
    return 4L * size == 3L * argument.size() && argument.typeName().contains("3");
  }

  private void requireSize(int index, Argument argument, int size, String given) {
    if (size != argument.size()) {
      throw mismatch(
          index, argument, "takes " + argument.size() + " bytes, and was given " + given);
    }
  }

  private long allocateLds(int size, int alignment) {
    if (size < 0) {
      throw error("a local pointer cannot have " + size + " bytes");
    }
    long address = alignUp(ldsBytes, Math.max(1, alignment));
    ldsBytes = address + size;
    return address;
  }

  private long hiddenValue(String kind, Grid grid, RuntimeAddresses runtime) {
    int axis = kind.charAt(kind.length() - 1) - 'x';
    return switch (kind) {
      // The ABI counts only the work-groups that are not partial.
      case "hidden_block_count_x", "hidden_block_count_y", "hidden_block_count_z" ->
          grid.global(axis) / grid.local(axis);
      case "hidden_group_size_x", "hidden_group_size_y", "hidden_group_size_z" -> grid.local(axis);
      case "hidden_remainder_x", "hidden_remainder_y", "hidden_remainder_z" -> grid.remainder(axis);
      case "hidden_grid_dims" -> grid.dimensions();
      case "hidden_dynamic_lds_size" -> ldsBytes - kernel.descriptor().ldsBytes();
      case "hidden_printf_buffer" -> runtime.printfBuffer();
      case "hidden_hostcall_buffer" -> runtime.hostcallBuffer();
      case "hidden_heap_v1" -> runtime.heap();
      case "hidden_queue_ptr" -> runtime.queue();
      case "hidden_shared_base" -> runtime.sharedAperture() >>> 32;
      case "hidden_private_base" -> runtime.privateAperture() >>> 32;
      // Global offsets, device-side queues and the synchronisation of several grids.
      default -> 0;
    };
  }

  private void put(Argument argument, long value) {
    ByteWriter.store(bytes, argument.offset(), Math.min(argument.size(), Long.BYTES), value);
  }

  private static long alignUp(long value, int alignment) {
    return Math.ceilDiv(value, alignment) * alignment;
  }

  private InputException mismatch(int index, Argument argument, String cause) {
    return error("argument %d (%s) %s".formatted(index + 1, argument.description(), cause));
  }

  private InputException error(String cause) {
    return new InputException("kernel '" + kernel.demangledName() + "': " + cause);
  }
}
