package org.wavemu.kernels.object;

/**
 * A kernel argument as the metadata describes it. Texts that the compiler left out are empty; HIP
 * gives no type names.
 *
 * @param typeName as the source has it, such as {@code float*} or {@code uint4}
 * @param valueKind such as {@code by_value}, {@code global_buffer} or {@code hidden_block_count_x}
 * @param addressSpace of a pointer: {@code global}, {@code constant}, {@code local} and so on
 * @param pointeeAlignment of the memory behind a {@code local} pointer
 * @param isConst whether a pointer's memory is only read
 */
public record Argument(
    String name,
    String typeName,
    String valueKind,
    int offset,
    int size,
    String addressSpace,
    int pointeeAlignment,
    boolean isConst) {

  /** Whether the runtime passes it, unseen by the caller. */
  public boolean isHidden() {
    return valueKind.startsWith("hidden_");
  }

  /** Its type and name, as far as they are known. */
  public String description() {
    String kind = isBuffer() ? "pointer" : size + " bytes";
    return ((isLocalPointer() ? "local " : "")
            + (typeName.isEmpty() ? kind : typeName)
            + " "
            + name)
        .strip();
  }

  public boolean isBuffer() {
    return valueKind.equals("global_buffer");
  }

  public boolean isLocalPointer() {
    return valueKind.equals("dynamic_shared_pointer");
  }
}
