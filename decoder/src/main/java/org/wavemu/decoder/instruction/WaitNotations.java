package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** The notations of the waits, each a list of {@code name(value)}. */
final class WaitNotations {
  private WaitNotations() {}

  /** Whether a list comes next, and not a plain number. */
  private static boolean seesList(Cursor text, String... starts) {
    String word = text.peekWord();
    return Arrays.stream(starts).anyMatch(word::contains) && text.seesAfter(word, "(");
  }

  /** Reads the start of an entry, up to its value, and returns the place of its name. */
  private static int open(Cursor text, List<String> names) {
    String word = text.peekWord();
    if (!names.contains(word)) {
      throw text.error("expected one of " + String.join(", ", names));
    }
    text.word();
    text.expect("(");
    return names.indexOf(word);
  }

  /** Reads the end of an entry, and returns whether another follows. */
  private static boolean close(Cursor text) {
    text.expect(")");
    return text.accept("&") || text.accept(",") || text.accept("|") || !text.atEnd();
  }

  private static int number(Cursor text) {
    return text.integer(Short.MIN_VALUE, 0xffff);
  }

  /** Prints the counts that wait, or all of them if none does. */
  private static void printCounts(
      List<String> names, int[] counts, int[] most, StringBuilder text) {
    boolean all = Arrays.equals(counts, most);
    String separator = "";
    for (int i = 0; i < counts.length; i++) {
      if (all || counts[i] != most[i]) {
        text.append(separator).append(names.get(i)).append('(').append(counts[i]).append(')');
        separator = " ";
      }
    }
  }

  /** {@code s_waitcnt}. A name that ends in {@code _sat} takes any count, and saturates. */
  record Counts(Target target) implements Notation {
    private static final List<String> NAMES =
        List.of("vmcnt", "expcnt", "lgkmcnt", "vmcnt_sat", "expcnt_sat", "lgkmcnt_sat");

    private static int[] array(WaitCounts counts) {
      return new int[] {counts.vm(), counts.exp(), counts.lgkm()};
    }

    @Override
    public void print(int value, StringBuilder text) {
      int[] most = array(WaitCounts.maximum(target));
      printCounts(NAMES, array(WaitCounts.unpack(target, value)), most, text);
    }

    @Override
    public int parse(Cursor text) {
      if (!seesList(text, "cnt")) {
        return number(text);
      }
      int[] most = array(WaitCounts.maximum(target));
      int[] counts = most.clone();
      do {
        int place = open(text, NAMES);
        int which = place % counts.length;
        int given = text.integer(0, place == which ? most[which] : Integer.MAX_VALUE);
        counts[which] = Math.min(given, most[which]);
      } while (close(text));
      return new WaitCounts(counts[0], counts[1], counts[2]).pack(target);
    }
  }

  /** {@code s_waitcnt_depctr} and {@code s_wait_alu}. */
  static final class Dependencies implements Notation {
    private final List<DependencyCounter> counters = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final int[] most;

    Dependencies(Target target) {
      for (DependencyCounter counter : DependencyCounter.values()) {
        if (counter != DependencyCounter.HOLD_CNT || target.has(Feature.GFX10_3_INSTS)) {
          counters.add(counter);
          names.add("depctr_".concat(counter.name().toLowerCase(Locale.ROOT)));
        }
      }
      most = unpack(-1);
    }

    private int[] unpack(int value) {
      int[] counts = new int[counters.size()];
      for (int i = 0; i < counts.length; i++) {
        counts[i] = counters.get(i).unpack(value);
      }
      return counts;
    }

    private int pack(int[] counts) {
      int value = 0;
      for (int i = 0; i < counts.length; i++) {
        value |= counters.get(i).pack(counts[i]);
      }
      return value;
    }

    @Override
    public void print(int value, StringBuilder text) {
      int[] counts = unpack(value);
      if (pack(counts) == value) {
        printCounts(names, counts, most, text);
      } else {
        Constants.printHex(value, text);
      }
    }

    @Override
    public int parse(Cursor text) {
      if (!seesList(text, "depctr")) {
        return number(text);
      }
      int[] counts = most.clone();
      do {
        int place = open(text, names);
        counts[place] = text.integer(0, most[place]);
      } while (close(text));
      return pack(counts);
    }
  }

  /** {@code s_delay_alu}. */
  static final class Delay implements Notation {
    private static final List<String> FIELDS = List.of("instid0", "instskip", "instid1");
    private static final Names IDS =
        Names.counting(
            "",
            "NO_DEP VALU_DEP_1 VALU_DEP_2 VALU_DEP_3 VALU_DEP_4 TRANS32_DEP_1 TRANS32_DEP_2"
                + " TRANS32_DEP_3 FMA_ACCUM_CYCLE_1 SALU_CYCLE_1 SALU_CYCLE_2 SALU_CYCLE_3");
    private static final Names SKIPS = Names.counting("", "SAME NEXT SKIP_1 SKIP_2 SKIP_3 SKIP_4");
    private static final List<Names> VALUES = List.of(IDS, SKIPS, IDS);

    @Override
    public void print(int value, StringBuilder text) {
      AluDelay delay = AluDelay.unpack(value);
      int[] fields = {delay.first(), delay.skip(), delay.second()};
      String separator = "";
      for (int i = 0; i < fields.length; i++) {
        if (fields[i] != 0) {
          VALUES.get(i).print(fields[i], text.append(separator).append(FIELDS.get(i)).append('('));
          text.append(')');
          separator = " | ";
        }
      }
      text.append(separator.isEmpty() ? "0" : "");
    }

    @Override
    public int parse(Cursor text) {
      if (!seesList(text, "inst")) {
        return number(text);
      }
      int[] fields = new int[FIELDS.size()];
      do {
        int place = open(text, FIELDS);
        fields[place] = VALUES.get(place).parseOrNumber(text, place == 1 ? 7 : 15);
      } while (close(text));
      return new AluDelay(fields[0], fields[1], fields[2]).pack();
    }
  }
}
