package org.wavemu.decoder.instruction;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Combinations of modifiers that can be encoded, but that hardware does not support. */
final class ModifierRules {
  private ModifierRules() {}

  /** What is wrong with an instruction's modifiers, or null if nothing is. */
  static @Nullable String problem(Instruction instruction) {
    String name = instruction.name();
    int channels = instruction.get(Modifier.DMASK);
    if (name.startsWith("s_buffer") && instruction.get(Modifier.OFFSET) < 0) {
      return "an offset into a buffer cannot be negative";
    } else if (name.startsWith("buffer_store") && instruction.has(Modifier.TFE)) {
      return "a store cannot have tfe";
    } else if (name.startsWith("image_gather4") && Integer.bitCount(channels) != 1) {
      return "a gather reads one channel, so dmask must have one bit set";
    } else if (name.startsWith("image_atomic") && !List.of(1, 3, 15).contains(channels)) {
      return "the dmask of an atomic is 0x1, 0x3 or 0xf";
    }
    return null;
  }
}
