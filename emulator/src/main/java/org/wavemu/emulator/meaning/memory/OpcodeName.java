package org.wavemu.emulator.meaning.memory;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Opcode;

/** The name of a memory opcode as its words, such as {@code global load d16 hi u8}. */
record OpcodeName(List<String> words) {
  static OpcodeName of(Opcode opcode) {
    return new OpcodeName(List.of(opcode.name().split("_", -1)));
  }

  boolean has(String word) {
    return words.contains(word);
  }

  /** The words after this one, such as {@code add_u32} after {@code atomic}, without any others. */
  String after(String word, String... others) {
    var rest = new ArrayList<>(words.subList(words.indexOf(word) + 1, words.size()));
    rest.removeAll(List.of(others));
    return String.join("_", rest);
  }

  /**
   * The size of the data of one lane at one address. It is a dword unless a word says otherwise.
   */
  int bytes() {
    for (String word : words) {
      int bytes = bytesOf(word);
      if (bytes != 0) {
        return bytes;
      }
    }
    return 4;
  }

  /** Whether a load extends the sign of its byte or half. */
  boolean signed() {
    return has("i8") || has("i16");
  }

  private static int bytesOf(String word) {
    return switch (word) {
      case "b8", "u8", "i8" -> 1;
      case "b16", "u16", "i16" -> 2;
      case "b64", "u64", "i64", "f64", "x2", "dwordx2" -> 8;
      case "b96" -> 12;
      case "b128", "dwordx4" -> 16;
      case "b256" -> 32;
      case "b512" -> 64;
      default -> 0;
    };
  }
}
