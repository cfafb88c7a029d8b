package org.wavemu.decoder.instruction;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.wavemu.decoder.instruction.Operand.Kind;

/** Writes and reads the names of registers. */
final class RegisterNames {
  private static final int TEMPORARIES = ScalarRegisters.M0 - ScalarRegisters.TTMP0;
  private static final int VECTORS = 256;
  private static final int MAX_TUPLE = 32;
  private static final List<String> PREFIXES = List.of("v", "s", "a", "acc", "ttmp");

  /** The registers that have names of their own. */
  private static final class Named {
    static final Map<String, Operand> ALL = new HashMap<>();

    static {
      for (int number = ScalarRegisters.VCC_LO; number < ScalarRegisters.COUNT; number++) {
        if (!isTemporary(number)) {
          Kind kind = number == ScalarRegisters.NULL ? Kind.NULL : Kind.SGPR;
          ALL.put(ScalarRegisters.name(number), register(kind, number, 1));
          if (number % 2 == 0 && number != ScalarRegisters.M0) {
            ALL.put(ScalarRegisters.pairName(number), register(kind, number, 2));
          }
        }
      }
      for (SpecialSource source : SpecialSource.values()) {
        Operand operand = Operand.of(Role.SRC0, source, 1, ValueType.B32);
        ALL.put(text(operand), operand);
        ALL.put(text(operand).substring("src_".length()), operand);
      }
    }
  }

  private RegisterNames() {}

  private static Operand register(Kind kind, int index, int dwords) {
    return new Operand(Role.SRC0, kind, index, dwords, ValueType.B32, 0, 0);
  }

  private static boolean isTemporary(int number) {
    return number >= ScalarRegisters.TTMP0 && number < ScalarRegisters.M0;
  }

  static String text(Operand operand) {
    var text = new StringBuilder();
    print(operand, text);
    return text.toString();
  }

  static void print(Operand operand, StringBuilder text) {
    int index = operand.index();
    if (operand.kind() == Kind.SPECIAL) {
      text.append("src_").append(operand.special().name().toLowerCase(Locale.ROOT));
    } else if (operand.isVector()) {
      printRange(index, operand.dwords(), text.append(operand.kind() == Kind.VGPR ? 'v' : 'a'));
    } else if (index < ScalarRegisters.GENERAL_COUNT) {
      printRange(index, operand.dwords(), text.append('s'));
    } else if (isTemporary(index)) {
      printRange(index - ScalarRegisters.TTMP0, operand.dwords(), text.append("ttmp"));
    } else {
      boolean single = operand.dwords() == 1 || operand.kind() == Kind.NULL;
      text.append(single ? ScalarRegisters.name(index) : ScalarRegisters.pairName(index));
    }
  }

  private static void printRange(int first, int count, StringBuilder text) {
    if (count == 1) {
      text.append(first);
    } else {
      text.append('[').append(first).append(':').append(first + count - 1).append(']');
    }
  }

  /** Whether a register comes next. */
  static boolean isRegister(Cursor text) {
    String word = text.peekWord();
    if (word.isEmpty()) {
      return text.sees("[");
    }
    String stem = withoutHalf(word);
    String prefix = prefix(stem);
    boolean numbered = prefix.length() < stem.length() || text.seesAfter(word, "[");
    return (numbered && PREFIXES.contains(prefix)) || Named.ALL.containsKey(word);
  }

  private static String withoutHalf(String word) {
    return word.endsWith(".l") || word.endsWith(".h") ? word.substring(0, word.length() - 2) : word;
  }

  private static String prefix(String word) {
    int end = word.length();
    while (end > 0 && Character.isDigit(word.charAt(end - 1))) {
      end--;
    }
    return word.substring(0, end);
  }

  /** Reads a register, such as {@code v1.h}, {@code s[4:7]} or {@code [v0, v1]}. */
  static Operand parse(Cursor text) {
    if (text.accept("[")) {
      return parseList(text);
    } else if (!isRegister(text)) {
      throw text.error("expected a register");
    }
    int column = text.column();
    String word = text.word();
    Operand named = Named.ALL.get(word);
    if (named != null) {
      return named;
    }
    String stem = withoutHalf(word);
    String prefix = prefix(stem);
    String digits = stem.substring(prefix.length());
    int first;
    int last;
    if (digits.isEmpty()) {
      text.expect("[");
      first = text.integer(0, Short.MAX_VALUE);
      last = text.accept(":") ? text.integer(first, first + MAX_TUPLE - 1) : first;
      text.expect("]");
    } else {
      first = last = digits.length() > 4 ? Short.MAX_VALUE : Integer.parseInt(digits);
    }
    boolean high = word.endsWith(".h") || (!text.acceptWord(".l") && text.acceptWord(".h"));
    return numbered(prefix, first, last, column).withFlags(high ? Operand.HIGH : 0);
  }

  private static Operand numbered(String prefix, int first, int last, int column) {
    Kind kind = prefix.equals("v") ? Kind.VGPR : prefix.startsWith("a") ? Kind.AGPR : Kind.SGPR;
    boolean temporary = prefix.equals("ttmp");
    int count =
        temporary ? TEMPORARIES : kind == Kind.SGPR ? ScalarRegisters.GENERAL_COUNT : VECTORS;
    if ((kind == Kind.VGPR ? first : last) >= count) {
      throw new AssemblyException(column, "the last such register is " + prefix + (count - 1));
    }
    return register(kind, temporary ? ScalarRegisters.TTMP0 + first : first, last - first + 1);
  }

  private static Operand parseList(Cursor text) {
    Operand all = parseElement(text);
    while (text.accept(",")) {
      int column = text.column();
      Operand next = parseElement(text);
      if (next.kind() != all.kind() || next.index() != all.index() + all.dwords()) {
        throw new AssemblyException(column, "registers in a list must be consecutive");
      }
      all = register(all.kind(), all.index(), all.dwords() + next.dwords());
    }
    text.expect("]");
    return all;
  }

  private static Operand parseElement(Cursor text) {
    if (text.sees("[")) {
      throw text.error("expected a register");
    }
    return parse(text);
  }
}
