package org.wavemu.decoder.instruction;

import java.util.List;

/** Reads a register or a constant, with any {@code -}, {@code |..|} or {@code sext()} around it. */
final class OperandParser {
  private final Encoding out;
  private final Cursor text;
  private final OperandCoding coding;
  private final boolean takesSign;

  OperandParser(Encoding out, OperandCoding coding, boolean takesSign) {
    this.out = out;
    this.text = out.text();
    this.coding = coding;
    this.takesSign = takesSign;
  }

  Operand parse() {
    boolean sext = text.acceptCall("sext");
    boolean negCall = text.acceptCall("neg");
    boolean minus = !negCall && seesNegation() && text.accept("-");
    boolean absCall = text.acceptCall("abs");
    boolean bars = !absCall && text.accept("|");
    int flags =
        (sext ? Operand.SEXT : 0)
            | (negCall || minus ? Operand.NEG : 0)
            | (absCall || bars ? Operand.ABS : 0);
    Operand operand = RegisterNames.isRegister(text) ? register(flags) : constant(flags, bars);
    if (bars) {
      text.expect("|");
    }
    for (boolean open : new boolean[] {absCall, negCall, sext}) {
      if (open) {
        text.expect(")");
      }
    }
    return operand;
  }

  /** Whether a minus comes next that is not part of a number. */
  private boolean seesNegation() {
    Cursor after = text.ahead();
    return text.sees("-")
        && (RegisterNames.isRegister(after)
            || after.sees("|")
            || List.of("abs", "lit", "lit64").contains(after.peekWord()));
  }

  private Operand register(int flags) {
    Operand named = RegisterNames.parse(text);
    int all = flags | named.flags();
    return new Operand(
        coding.role(), named.kind(), named.index(), named.dwords(), coding.type(), 0, all);
  }

  private Operand constant(int flags, boolean betweenBars) {
    // A form with no bits for the sign can still apply it to a constant.
    int folded = takesSign ? 0 : flags & (Operand.NEG | Operand.ABS);
    var parser = new ConstantParser(out, coding.role(), coding.type());
    Operand constant = parser.parse(coding, betweenBars, folded);
    return constant.withFlags(constant.flags() | (flags & ~folded));
  }
}
