package org.wavemu.emulator.meaning.matrix;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a matrix instruction's name says: D = A B + C, where A is m by k and B is k by n. Types are
 * spelt as in the name.
 *
 * @param mfma whether it is of CDNA's family rather than RDNA's and gfx12.5's
 * @param sparse whether A holds only two of every four elements, and D is also C
 * @param scaledBlock how many elements along k share a scale; 0 if there are no scales
 */
record Shape(
    boolean mfma,
    boolean sparse,
    int scaledBlock,
    int m,
    int n,
    int k,
    String a,
    String b,
    String c,
    String d) {
  private static final Pattern NAME =
      Pattern.compile(
          "v_(?<family>mfma|smfmac|wmma|swmmac)(?<scale>_scale|_scale16)?_(?<d>[a-z0-9]+)"
              + "_(?<m>\\d+)x(?<n>\\d+)x(?<k>\\d+)(?:_\\d+b)?"
              + "_?(?<a>[a-z][a-z0-9]+)(?:_1k|_(?<b>fp8|bf8))?");

  /** The shape in a mnemonic, or null if it is not that of a matrix product. */
  static @Nullable Shape of(String mnemonic) {
    Matcher name = NAME.matcher(mnemonic);
    if (!name.matches()) {
      return null;
    }
    boolean sparse = name.group("family").startsWith("s");
    String scale = name.group("scale");
    String d = name.group("d");
    boolean narrowing = d.equals("bf16f32");
    return new Shape(
        name.group("family").contains("mfma"),
        sparse,
        scale == null ? 0 : scale.endsWith("16") ? 16 : 32,
        Integer.parseInt(name.group("m")),
        Integer.parseInt(name.group("n")),
        Integer.parseInt(name.group("k")),
        name.group("a"),
        name.group(name.group("b") == null ? "a" : "b"),
        narrowing ? "f32" : d,
        !narrowing ? d : sparse ? "f32" : "bf16");
  }

  /** How many elements of a row of A the registers hold. */
  int storedDepth() {
    return sparse ? k / 2 : k;
  }

  /** Whether the instruction's fields choose the formats of A and B. */
  boolean hasFormatFields() {
    return a.equals("f8f6f4");
  }
}
