package org.wavemu.kernels.assembly;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.decoder.target.Target;

/**
 * Decodes and prints each short encoding once, as compiled code repeats most of its instructions.
 */
final class DecodeCache {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_DWORD = 0xffffffffL;
  private static final int SLOT_BITS = 18;
  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  /** An instruction and its text. */
  record Entry(long encoding, int size, Instruction instruction, String text) {}

  private final Decoder decoder;
  private final @Nullable Entry[] slots = new Entry[1 << SLOT_BITS];

  DecodeCache(Target target, int waveSize) {
    decoder = new Decoder(target, waveSize);
  }

  /** The instruction at an offset, or null if the bytes are none. */
  @Nullable Entry decode(byte[] code, int offset, int limit) {
    if (limit - offset < Long.BYTES) {
      return decodeAnew(code, offset, limit, 0);
    }
    long twoDwords = (long) LONGS.get(code, offset);
    Entry entry = find(twoDwords & LOW_DWORD, Integer.BYTES);
    entry = entry != null ? entry : find(twoDwords, Long.BYTES);
    if (entry == null) {
      entry = decodeAnew(code, offset, limit, twoDwords);
      // A scale instruction joins with a matrix instruction after it, so its bytes are not the
      // whole.
      if (entry != null
          && entry.size <= Long.BYTES
          && !entry.instruction.name().contains("_ld_scale")) {
        slots[slot(entry.encoding)] = entry;
      }
    }
    return entry;
  }

  private @Nullable Entry find(long encoding, int size) {
    Entry entry = slots[slot(encoding)];
    return entry != null && entry.encoding == encoding && entry.size == size ? entry : null;
  }

  private @Nullable Entry decodeAnew(byte[] code, int offset, int limit, long twoDwords) {
    Instruction instruction = decoder.decode(code, offset, limit);
    if (instruction == null) {
      return null;
    }
    long encoding = instruction.size() == Integer.BYTES ? twoDwords & LOW_DWORD : twoDwords;
    return new Entry(encoding, instruction.size(), instruction, Printer.print(instruction));
  }

  private static int slot(long encoding) {
    return (int) ((encoding * HASH_MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
  }
}
