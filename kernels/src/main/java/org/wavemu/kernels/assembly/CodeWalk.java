package org.wavemu.kernels.assembly;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.decoder.instruction.VgprFields;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeSection;
import org.wavemu.kernels.object.KernelDescriptor;
import org.wavemu.kernels.object.Symbol;

/** Steps through an object's instructions, each decoded in the wave size of its kernel. */
final class CodeWalk {
  /** As in llvm-objdump. */
  private static final int SHORTEST_PADDING = 8;

  private final Target target;
  private final int usualWaveSize;
  private final NavigableMap<Long, Integer> waveSizesByFunction = new TreeMap<>();
  private final Map<Integer, DecodeCache> decoders = new HashMap<>();

  private byte[] code = {};
  private long start;
  private int offset;
  private int size;
  private int functionEnd;
  private int banks;
  private DecodeCache decoder;
  private DecodeCache.@Nullable Entry entry;

  /** Code that is no kernel's has the wave size of the first kernel, or else {@code waveSize}. */
  CodeWalk(CodeObject object, int waveSize) {
    target = object.target();
    Map<Long, KernelDescriptor> descriptors = object.descriptorsByEntry();
    usualWaveSize =
        descriptors.isEmpty() ? waveSize : descriptors.values().iterator().next().waveSize();
    for (Symbol symbol : object.symbols()) {
      if (symbol.kind() == Symbol.Kind.FUNCTION) {
        waveSizesByFunction.put(symbol.address(), usualWaveSize);
      }
    }
    descriptors.forEach(
        (address, descriptor) -> waveSizesByFunction.put(address, descriptor.waveSize()));
    decoder = decoderFor(usualWaveSize);
  }

  /** Starts a walk over a part of a section. */
  void begin(CodeSection section, long from, long to) {
    start = from;
    code = new byte[(int) (to - from)];
    section.bytes().get((int) (from - section.address()), code);
    offset = 0;
    size = 0;
    functionEnd = 0;
    entry = null;
    banks = 0;
  }

  /** Takes a step, unless the walk is over. */
  boolean next() {
    offset += size;
    if (entry != null && target.has(Feature.VGPRS_1024)) {
      banks = VgprFields.banksAfter(entry.instruction(), banks);
    }
    if (offset >= code.length) {
      return false;
    }
    if (offset >= functionEnd) {
      enterFunction();
    }
    size = zerosAhead();
    entry = size >= SHORTEST_PADDING ? null : decoder.decode(code, offset, functionEnd);
    if (size < SHORTEST_PADDING) {
      size = entry != null ? entry.size() : functionEnd - offset >= 4 ? 4 : 1;
    }
    return true;
  }

  /** No instruction reaches into the next function, so that data before one does no harm. */
  private void enterFunction() {
    Map.Entry<Long, Integer> function = waveSizesByFunction.floorEntry(address());
    decoder = decoderFor(function == null ? usualWaveSize : function.getValue());
    Long next = waveSizesByFunction.higherKey(address());
    functionEnd = next == null ? code.length : (int) Math.min(next - start, code.length);
  }

  private DecodeCache decoderFor(int waveSize) {
    return decoders.computeIfAbsent(waveSize, _ -> new DecodeCache(target, waveSize));
  }

  private int zerosAhead() {
    int end = offset;
    while (end < functionEnd && code[end] == 0) {
      end++;
    }
    return (end - offset) & ~3;
  }

  /** Whether this step is a run of zeros, such as linkers put between functions. */
  boolean isPadding() {
    return entry == null && size >= SHORTEST_PADDING;
  }

  long address() {
    return start + offset;
  }

  int size() {
    return size;
  }

  /** Where this step branches to, or -1 if it is no relative branch. */
  long branchTarget() {
    Instruction instruction = entry == null ? null : entry.instruction();
    return instruction != null && instruction.isRelativeBranch()
        ? address() + instruction.branchDistance()
        : -1;
  }

  /** The instruction's text, or a data directive if the bytes are none. */
  String text() {
    if (entry != null) {
      return banks == 0
          ? entry.text()
          : Printer.print(VgprFields.inBanks(entry.instruction(), banks));
    }
    return size == 1
        ? ".byte 0x" + HexFormat.of().toHexDigits(code[offset])
        : ".long 0x" + HexFormat.of().toHexDigits(dword(0));
  }

  /** The dword some bytes into this step. */
  int dword(int at) {
    return ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).getInt(offset + at);
  }
}
