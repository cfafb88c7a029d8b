package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry in an opcode's signature, such as {@code vc:f32~*8/4}.
 *
 * @param kinds letters for what it may be: VGPR, AGPR, scalar, constant, or {@code k} for always a
 *     literal; empty for whatever its field can hold
 * @param word a type, or the name of a special operand
 * @param takesSign whether it takes {@code neg} and {@code abs}
 */
record Parameter(
    String kinds, String word, boolean takesSign, int dwordsInWave32, int dwordsInWave64) {

  static List<Parameter> parseList(String text) {
    List<Parameter> parameters = new ArrayList<>();
    for (String entry : Table.split(text, ',')) {
      parameters.add(parse(entry));
    }
    return parameters;
  }

  private static Parameter parse(String entry) {
    int colon = entry.indexOf(':');
    List<String> parts = Table.split(entry.substring(colon + 1), '*');
    String word = parts.getFirst().replace("~", "");
    int natural = word.endsWith("64") || word.equals("pkf32") ? 2 : 1;
    int narrow = natural;
    int wide = word.equals("mask") ? 2 : natural;
    if (parts.size() > 1) {
      List<String> sizes = Table.split(parts.get(1), '/');
      narrow = Integer.parseInt(sizes.getFirst());
      wide = Integer.parseInt(sizes.getLast());
    }
    String kinds = colon < 0 ? (word.equals("mask") ? "sc" : "") : entry.substring(0, colon);
    return new Parameter(kinds, word, entry.contains("~"), narrow, wide);
  }

  static Parameter untyped(int dwords) {
    return new Parameter("", "b32", false, dwords, dwords);
  }

  int dwords(int waveSize) {
    return waveSize == 32 ? dwordsInWave32 : dwordsInWave64;
  }

  boolean allows(char kind) {
    return kinds.isEmpty() || kinds.indexOf(kind) >= 0;
  }

  /** The type that the word names, or null for a special operand. */
  @Nullable ValueType type() {
    return switch (word) {
      case "b16" -> ValueType.B16;
      case "f16" -> ValueType.F16;
      case "bf16" -> ValueType.BF16;
      case "pkb16" -> ValueType.PACKED_B16;
      case "pkf16" -> ValueType.PACKED_F16;
      case "pkbf16" -> ValueType.PACKED_BF16;
      case "b32" -> ValueType.B32;
      case "f32" -> ValueType.F32;
      case "pkf32" -> ValueType.PACKED_F32;
      case "b64" -> ValueType.B64;
      case "i64" -> ValueType.I64;
      case "f64" -> ValueType.F64;
      case "mask" -> ValueType.LANE_MASK;
      default -> null;
    };
  }
}
