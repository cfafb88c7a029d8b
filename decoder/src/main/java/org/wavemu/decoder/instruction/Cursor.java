package org.wavemu.decoder.instruction;

import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;

/** A position in the text of one instruction. It always rests on something other than a space. */
final class Cursor {
  private static final String UNARY = "-+~!";
  private static final String BINARY = "+-*/%&^|<>=!";

  private final String text;
  private final Expressions expressions;
  private int position;

  Cursor(String text, int position, Expressions expressions) {
    this.text = text;
    this.expressions = expressions;
    this.position = afterSpaces(position);
  }

  int position() {
    return position;
  }

  /** The position, counted from 1. */
  int column() {
    return position + 1;
  }

  AssemblyException error(String cause) {
    return new AssemblyException(column(), cause);
  }

  boolean atEnd() {
    return position == text.length();
  }

  boolean sees(String token) {
    return text.startsWith(token, position);
  }

  /** Whether a token follows the given start of the remaining text. */
  boolean seesAfter(String start, String token) {
    return sees(start) && text.startsWith(token, afterSpaces(position + start.length()));
  }

  /** A cursor past the next character, for looking ahead. */
  Cursor ahead() {
    return new Cursor(text, Math.min(position + 1, text.length()), expressions);
  }

  boolean accept(String token) {
    boolean seen = sees(token);
    position = seen ? afterSpaces(position + token.length()) : position;
    return seen;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw error("expected '" + token + "'");
    }
  }

  /** The run of letters, digits and the like that comes next, which may be empty. */
  String peekWord() {
    return text.substring(position, afterWord(position));
  }

  String word() {
    String word = peekWord();
    accept(word);
    return word;
  }

  boolean acceptWord(String word) {
    return afterWord(position) == position + word.length() && accept(word);
  }

  /** Accepts a word and the parenthesis after it. */
  boolean acceptCall(String word) {
    return seesAfter(word, "(") && accept(word) && accept("(");
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private int afterSpaces(int index) {
    while (Character.isWhitespace(at(index))) {
      index++;
    }
    return index;
  }

  private int afterWord(int index) {
    while (Character.isLetterOrDigit(at(index)) || "_.$@".indexOf(at(index)) >= 0) {
      index++;
    }
    return index;
  }

  /** Reads a number with a point or an exponent, if one comes next. */
  @Nullable Double acceptFloat() {
    int start = at(position) == '-' || at(position) == '+' ? afterSpaces(position + 1) : position;
    int end = afterWord(start);
    if (!Character.isDigit(at(at(start) == '.' ? start + 1 : start))) {
      return null;
    }
    String word = text.substring(start, end).toLowerCase(Locale.ROOT);
    String exponent = word.startsWith("0x") ? "p" : "e";
    if (!word.contains(".") && !word.contains(exponent)) {
      return null;
    }
    end = word.endsWith(exponent) && "+-".indexOf(at(end)) >= 0 ? afterWord(end + 1) : end;
    try {
      double value = Double.parseDouble(text.substring(start, end));
      value = at(position) == '-' ? -value : value;
      position = afterSpaces(end);
      return value;
    } catch (NumberFormatException e) {
      throw error("'" + text.substring(start, end) + "' is not a number");
    }
  }

  /** Reads the text of an expression. Between the bars of {@code |x|}, a bar ends it. */
  String expression(boolean endsAtBar) {
    int start = position;
    int end = afterTerm(start);
    for (int next = afterSpaces(end); isOperator(at(next), endsAtBar); next = afterSpaces(end)) {
      end = afterTerm(next + (isOperator(at(next + 1), endsAtBar) ? 2 : 1));
    }
    position = afterSpaces(end);
    return text.substring(start, end);
  }

  private static boolean isOperator(char c, boolean endsAtBar) {
    return BINARY.indexOf(c) >= 0 && !(endsAtBar && c == '|');
  }

  private int afterTerm(int index) {
    while (UNARY.indexOf(at(index)) >= 0 || Character.isWhitespace(at(index))) {
      index++;
    }
    int end = afterWord(index);
    if (end == index && (at(end) == '"' || at(end) == '\'') && text.indexOf(at(end), end + 1) > 0) {
      end = afterWord(text.indexOf(at(end), end + 1) + 1);
    } else if (at(end) == '(') {
      end = afterWord(afterParentheses(end));
    }
    if (end == index) {
      throw new AssemblyException(
          index + 1, index < text.length() ? "expected a value" : "too few operands");
    }
    return end;
  }

  private int afterParentheses(int open) {
    int depth = 0;
    for (int index = open; index < text.length(); index++) {
      depth += at(index) == '(' ? 1 : at(index) == ')' ? -1 : 0;
      if (depth == 0) {
        return index + 1;
      }
    }
    throw new AssemblyException(open + 1, "this parenthesis is not closed");
  }

  /** The value of an expression that was read at a column, or nothing if it is not known yet. */
  OptionalLong evaluate(String expression, int column) {
    OptionalLong plain = plainNumber(expression);
    try {
      return plain.isPresent() ? plain : expressions.evaluate(expression);
    } catch (InputException e) {
      throw new AssemblyException(column, String.valueOf(e.getMessage()));
    }
  }

  private static OptionalLong plainNumber(String expression) {
    boolean negative = expression.startsWith("-");
    String digits = expression.substring(negative ? 1 : 0).toLowerCase(Locale.ROOT);
    if (digits.isEmpty() || !Character.isDigit(digits.charAt(0))) {
      return OptionalLong.empty();
    }
    boolean prefixed = digits.length() > 2 && (digits.startsWith("0x") || digits.startsWith("0b"));
    int radix = prefixed ? (digits.charAt(1) == 'x' ? 16 : 2) : digits.startsWith("0") ? 8 : 10;
    try {
      long value = Long.parseUnsignedLong(digits.substring(prefixed ? 2 : 0), radix);
      return OptionalLong.of(negative ? -value : value);
    } catch (NumberFormatException e) {
      return OptionalLong.empty();
    }
  }

  /** Reads an expression whose value must be known and within bounds. */
  int integer(int least, int most) {
    int column = column();
    String expression = expression(/* endsAtBar= */ false);
    OptionalLong value = evaluate(expression, column);
    if (value.isEmpty()) {
      throw new AssemblyException(column, "'" + expression + "' has no known value");
    } else if (value.getAsLong() < least || value.getAsLong() > most) {
      throw new AssemblyException(column, "expected a value from " + least + " to " + most);
    }
    return (int) value.getAsLong();
  }

  /** Reads a list such as {@code [1,0,3]}, and packs it with its first entry lowest. */
  int packedList(int fewest, int most, int bitsEach) {
    expect("[");
    int packed = 0;
    int count = 0;
    do {
      packed |= integer(0, (1 << bitsEach) - 1) << (bitsEach * count++);
    } while (count < most && accept(","));
    if (count < fewest) {
      throw error("expected " + fewest + " entries");
    }
    expect("]");
    return packed;
  }
}
