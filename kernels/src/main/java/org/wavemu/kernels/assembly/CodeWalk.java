package org.wavemu.kernels.assembly;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeSection;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.Symbol;

/** Steps through a section's instructions, each decoded in the wave size of its kernel. */
final class CodeWalk {
  private final CodeSection section;
  private final byte[] code;
  private final NavigableMap<Long, Decoder> decoders = new TreeMap<>();
  private int offset;
  private int size;
  private int limit;
  private Decoder decoder;
  private @Nullable Instruction instruction;

  /** Code that is no kernel's has the wave size of the first kernel, or else {@code waveSize}. */
  CodeWalk(CodeObject object, CodeSection section, int waveSize) {
    this.section = section;
    code = new byte[section.bytes().limit()];
    section.bytes().get(0, code);
    int usual = object.kernels().isEmpty() ? waveSize : object.kernels().getFirst().waveSize();
    decoder = new Decoder(object.target(), usual);
    for (Symbol symbol : object.symbols()) {
      if (symbol.kind() == Symbol.Kind.FUNCTION) {
        decoders.put(symbol.address(), decoder);
      }
    }
    for (Kernel kernel : object.kernels()) {
      decoders.put(kernel.entry(), new Decoder(object.target(), kernel.waveSize()));
    }
  }

  /** Makes the next step start at an address. */
  void moveTo(long address) {
    offset = (int) (address - section.address());
    size = 0;
    limit = offset;
  }

  /** Steps to the next instruction, and tells whether it starts before an address. */
  boolean next(long end) {
    offset += size;
    if (address() >= end) {
      return false;
    }
    if (offset >= limit) {
      enterFunction();
    }
    instruction = decoder.decode(code, offset, limit);
    size = instruction != null ? instruction.size() : limit - offset >= 4 ? 4 : 1;
    return true;
  }

  /** No instruction reaches into the next function, so that data before one does no harm. */
  private void enterFunction() {
    Map.Entry<Long, Decoder> function = decoders.floorEntry(address());
    decoder = function == null ? decoder : function.getValue();
    Long next = decoders.higherKey(address());
    limit =
        (int) (Math.min(next == null ? section.end() : next, section.end()) - section.address());
  }

  long address() {
    return section.address() + offset;
  }

  int size() {
    return size;
  }

  /** The instruction here, or null if the bytes are none. */
  @Nullable Instruction instruction() {
    return instruction;
  }

  /** The dword some bytes into this step, or its one byte. */
  int word(int at) {
    return size == 1
        ? code[offset] & 0xff
        : ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).getInt(offset + at);
  }
}
