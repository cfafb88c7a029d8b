package org.wavemu.kernels.assembly;

/** The binary operators, longest spelling first, with the precedences of the GNU assembler. */
enum Operator {
  LOGICAL_OR("||", 1),
  LOGICAL_AND("&&", 2),
  EQUAL("==", 3),
  NOT_EQUAL("!=", 3),
  LESS_OR_EQUAL("<=", 3),
  GREATER_OR_EQUAL(">=", 3),
  SHIFT_LEFT("<<", 6),
  SHIFT_RIGHT(">>", 6),
  LESS("<", 3),
  GREATER(">", 3),
  ADD("+", 4),
  SUBTRACT("-", 4),
  OR("|", 5),
  XOR("^", 5),
  AND("&", 5),
  MULTIPLY("*", 6),
  DIVIDE("/", 6),
  REMAINDER("%", 6);

  final String spelling;
  final int precedence;

  Operator(String spelling, int precedence) {
    this.spelling = spelling;
    this.precedence = precedence;
  }

  /** A comparison that holds gives all ones, and a logical operator gives one. */
  long apply(long a, long b) {
    return switch (this) {
      case LOGICAL_OR -> a != 0 || b != 0 ? 1 : 0;
      case LOGICAL_AND -> a != 0 && b != 0 ? 1 : 0;
      case EQUAL -> a == b ? -1 : 0;
      case NOT_EQUAL -> a != b ? -1 : 0;
      case LESS_OR_EQUAL -> a <= b ? -1 : 0;
      case GREATER_OR_EQUAL -> a >= b ? -1 : 0;
      case LESS -> a < b ? -1 : 0;
      case GREATER -> a > b ? -1 : 0;
      case SHIFT_LEFT -> a << b;
      case SHIFT_RIGHT -> a >>> b;
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case AND -> a & b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
    };
  }
}
