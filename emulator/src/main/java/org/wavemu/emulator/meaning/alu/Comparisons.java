package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Refusal;

/** Comparisons: scalar and vector, of integers and floats, to a mask or also to EXEC. */
final class Comparisons {
  private Comparisons() {}

  static @Nullable Operation find(Mnemonic name) {
    int split = name.operation().indexOf('_');
    boolean toExec = name.operation().charAt(split - 1) == 'x';
    String relation = name.operation().substring(split + 1);
    DataType type = name.source();
    return in -> Result.condition(test(in, relation, type), toExec);
  }

  private static Bit test(Sources in, String relation, DataType type) {
    if (!type.isFloat()) {
      return ofIntegers(relation, in.integer(0, type), in.integer(1, type));
    }
    FloatUnit unit = in.unit(type.format());
    if (relation.equals("class")) {
      Word classes = type.bits() == 16 ? in.half(1) : in.word(1);
      return FloatClasses.isIn(in.real(0, unit.flushing(false, false)), classes.and(0x3ff));
    }
    return ofFloats(relation, in.real(0, unit), in.real(1, unit));
  }

  private static Bit ofIntegers(String relation, Int a, Int b) {
    return switch (relation) {
      case "lt" -> a.lessThan(b);
      case "gt" -> b.lessThan(a);
      case "le" -> b.lessThan(a).not();
      case "ge" -> a.lessThan(b).not();
      case "eq" -> a.equalTo(b);
      case "ne", "lg" -> a.equalTo(b).not();
      default -> constant(relation, a.low());
    };
  }

  private static Bit ofFloats(String relation, Real a, Real b) {
    return switch (relation) {
      case "lt" -> a.lessThan(b);
      case "gt" -> b.lessThan(a);
      case "le" -> a.lessOrEqual(b);
      case "ge" -> b.lessOrEqual(a);
      case "eq" -> a.equalTo(b);
      case "lg" -> a.lessThan(b).or(b.lessThan(a));
      case "u" -> a.isNan().or(b.isNan());
      case "o" -> ofFloats("u", a, b).not();
      case "nlt", "ngt", "nle", "nge", "neq", "nlg" -> ofFloats(relation.substring(1), a, b).not();
      default -> constant(relation, a.bits().low());
    };
  }

  private static Bit constant(String relation, Word sibling) {
    return switch (relation) {
      case "f" -> sibling.node().graph().bit(false);
      case "t", "tru" -> sibling.node().graph().bit(true);
      default -> throw Refusal.unsupported("the comparison " + relation);
    };
  }
}
