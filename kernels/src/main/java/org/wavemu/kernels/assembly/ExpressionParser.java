package org.wavemu.kernels.assembly;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.assembly.Expression.Binary;
import org.wavemu.kernels.assembly.Expression.Call;
import org.wavemu.kernels.assembly.Expression.Constant;
import org.wavemu.kernels.assembly.Expression.Reference;

/** Reads one expression. A symbol that is a constant by now stands for its present value. */
final class ExpressionParser {
  private static final int DEEPEST_NESTING = 100;
  private static final List<Operator> OPERATORS = List.of(Operator.values());

  private final Cursor cursor;
  private final Unit unit;
  private int depth;

  ExpressionParser(Cursor cursor, Unit unit) {
    this.cursor = cursor;
    this.unit = unit;
  }

  Expression parse() {
    return binary(1);
  }

  private Expression binary(int leastPrecedence) {
    Expression left = unary();
    for (Operator operator = nextOperator();
        operator != null && operator.precedence >= leastPrecedence;
        operator = nextOperator()) {
      cursor.expect(operator.spelling);
      left = new Binary(operator, left, binary(operator.precedence + 1));
    }
    return left;
  }

  private @Nullable Operator nextOperator() {
    for (Operator operator : OPERATORS) {
      if (cursor.sees(operator.spelling)) {
        return operator;
      }
    }
    return null;
  }

  private Expression unary() {
    if (++depth > DEEPEST_NESTING) {
      throw cursor.error("the expression is nested deeper than the limit of " + DEEPEST_NESTING);
    }
    Expression result;
    if (cursor.accept("-")) {
      result = new Binary(Operator.SUBTRACT, new Constant(0), unary());
    } else if (cursor.accept("~")) {
      result = new Binary(Operator.XOR, new Constant(-1), unary());
    } else if (cursor.accept("!")) {
      Expression isZero = new Binary(Operator.EQUAL, new Constant(0), unary());
      result = new Binary(Operator.AND, new Constant(1), isZero);
    } else {
      result = cursor.accept("+") ? unary() : primary();
    }
    depth--;
    return result;
  }

  private Expression primary() {
    Place place = cursor.place();
    char first = cursor.peek();
    if (cursor.accept("(")) {
      Expression inner = parse();
      cursor.expect(")");
      return inner;
    }
    if (first == '\'') {
      byte[] character = cursor.quoted();
      if (character.length != 1) {
        throw place.error("expected one character");
      }
      return new Constant(character[0] & 0xff);
    }
    if (first != '"' && !Cursor.isWordPart(first)) {
      throw place.error("expected an expression");
    }
    String word = cursor.name();
    if (Character.isDigit(first)) {
      return SymbolTable.isNumberedReference(word)
          ? reference(unit.symbols.numbered(word))
          : new Constant(number(word, place));
    }
    if (cursor.accept("(")) {
      return call(word);
    }
    return reference(word.equals(".") ? unit.here() : unit.symbols.get(word));
  }

  private static long number(String word, Place place) {
    String digits = word.toLowerCase(Locale.ROOT);
    try {
      if (digits.startsWith("0x") || digits.startsWith("0b")) {
        return Long.parseUnsignedLong(digits.substring(2), digits.charAt(1) == 'x' ? 16 : 2);
      }
      return Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10);
    } catch (NumberFormatException e) {
      throw place.error("'" + word + "' is not an integer of at most 64 bits");
    }
  }

  private Expression call(String function) {
    List<Expression> arguments = new ArrayList<>();
    do {
      arguments.add(parse());
    } while (cursor.accept(","));
    cursor.expect(")");
    return new Call(function, arguments);
  }

  private Expression reference(SymbolEntry symbol) {
    var specifier = new StringBuilder();
    while (cursor.accept("@")) {
      specifier.append('@').append(cursor.word().toLowerCase(Locale.ROOT));
    }
    return symbol.definition instanceof Constant constant && specifier.isEmpty()
        ? constant
        : new Reference(symbol, specifier.toString());
  }
}
