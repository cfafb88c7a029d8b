package org.wavemu.decoder;

import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 200;

  private Spelling() {}

  /** The end of an error message: {@code "; did you mean 'x'?"}, or nothing if no name is near. */
  public static String hint(String word, Iterable<String> names) {
    return nearest(word, names).map(name -> "; did you mean '" + name + "'?").orElse("");
  }

  /** The first of the names fewest edits away, unless that would change over half the word. */
  public static Optional<String> nearest(String word, Iterable<String> names) {
    String best = null;
    String misspelt = comparable(word);
    int fewest = misspelt.length() / 2 + 2;
    for (String name : names) {
      String candidate = comparable(name);
      boolean mayBeNear = Math.abs(candidate.length() - misspelt.length()) < fewest;
      int edits = mayBeNear ? edits(misspelt, candidate) : fewest;
      if (edits < fewest) {
        best = name;
        fewest = edits;
      }
    }
    return Optional.ofNullable(best);
  }

  private static String comparable(String word) {
    return word.substring(0, Math.min(word.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
