package org.wavemu.emulator.compile;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.Map;
import jdk.incubator.vector.VectorOperators;
import org.jspecify.annotations.Nullable;

/**
 * Writes calls of the Vector API, each of which leaves its result in a new local. They are written
 * out in full, never through a helper method, since one call that the JIT declines to inline would
 * put its vectors on the heap.
 */
final class VectorCode {
  private static final String PACKAGE = "jdk.incubator.vector";
  private static final ClassDesc VECTOR = ClassDesc.of(PACKAGE, "Vector");
  private static final ClassDesc MASK = ClassDesc.of(PACKAGE, "VectorMask");
  private static final ClassDesc SPECIES = ClassDesc.of(PACKAGE, "VectorSpecies");
  private static final ClassDesc OPERATORS = ClassDesc.of(PACKAGE, "VectorOperators");
  private static final ClassDesc UNARY = OPERATORS.nested("Unary");
  private static final ClassDesc BINARY = OPERATORS.nested("Binary");

  private static final ClassDesc COMPARISON = OPERATORS.nested("Comparison");
  private static final ClassDesc CONVERSION = OPERATORS.nested("Conversion");

  /** What a vector's bits are seen as. */
  enum Element {
    INT("Int"),
    FLOAT("Float"),
    LONG("Long"),
    DOUBLE("Double");

    private final String title;

    Element(String title) {
      this.title = title;
    }

    private ClassDesc vector() {
      return ClassDesc.of(PACKAGE, title + "Vector");
    }
  }

  /** The Vector API's operators, by their names there. */
  enum Operator {
    ADD,
    SUB,
    MUL,
    DIV,
    AND,
    OR,
    XOR,
    LSHL,
    LSHR,
    ASHR,
    MIN,
    MAX,
    UMIN,
    UMAX,
    BIT_COUNT,
    LEADING_ZEROS_COUNT,
    TRAILING_ZEROS_COUNT,
    REVERSE,
    NEG,
    ABS,
    SQRT,
    EQ,
    NE,
    LT,
    LE,
    ULT,
    I2F,
    F2I;

    private ClassDesc type() {
      try {
        return HiddenClasses.describe(VectorOperators.class.getField(name()).getType());
      } catch (NoSuchFieldException e) {
        throw new LinkageError("the Vector API has changed", e);
      }
    }
  }

  private record View(int local, Element element) {}

  private final CodeBuilder code;
  private final Map<View, Vec> views = new HashMap<>();
  private final Map<Integer, Vec> constants = new HashMap<>();

  VectorCode(CodeBuilder code) {
    this.code = code;
  }

  /** A vector in a local. Operations convert their other operands to its element type. */
  final class Vec {
    private final int local;
    private final Element element;
    private final Vec origin;

    private Vec(Element element, @Nullable Vec origin) {
      this.local = keep();
      this.element = element;
      this.origin = origin == null ? this : origin;
    }

    /** The same bits as other elements, which costs nothing. */
    Vec as(Element other) {
      if (other == element || other == origin.element) {
        return other == element ? this : origin;
      }
      return views.computeIfAbsent(
          new View(origin.local, other),
          _ -> {
            origin
                .push()
                .invokevirtual(
                    VECTOR, "reinterpretAs" + other.title + "s", MethodTypeDesc.of(other.vector()));
            return new Vec(other, origin);
          });
    }

    Vec apply(Operator operator) {
      push();
      load(operator);
      return call("lanewise", UNARY);
    }

    Vec apply(Operator operator, Vec other) {
      Vec right = other.as(element);
      push();
      load(operator);
      right.push();
      return call("lanewise", BINARY, VECTOR);
    }

    /** Shifts every lane by the int that {@code count} pushes. */
    Vec shift(Operator operator, Runnable count) {
      push();
      load(operator);
      count.run();
      if (element == Element.LONG) {
        code.i2l();
      }
      return call("lanewise", BINARY, element == Element.LONG ? CD_long : CD_int);
    }

    Vec shift(Operator operator, int count) {
      return shift(operator, () -> code.loadConstant(count));
    }

    Vec fma(Vec factor, Vec addend) {
      Vec second = factor.as(element);
      Vec third = addend.as(element);
      push();
      second.push();
      third.push();
      return call("fma", VECTOR, VECTOR);
    }

    Vec convert(Operator conversion, Element to) {
      push();
      load(conversion);
      code.iconst_0()
          .invokevirtual(VECTOR, "convert", MethodTypeDesc.of(VECTOR, CONVERSION, CD_int))
          .checkcast(to.vector());
      return new Vec(to, null);
    }

    Mask compare(Operator operator, Vec other) {
      Vec right = other.as(element);
      push();
      load(operator);
      right
          .push()
          .invokevirtual(element.vector(), "compare", MethodTypeDesc.of(MASK, COMPARISON, VECTOR));
      return new Mask(element);
    }

    /** This, but {@code other} where the mask is set. */
    Vec blend(Vec other, Mask mask) {
      Vec replacement = other.as(element);
      Mask chosen = mask.as(element);
      push();
      replacement.push();
      chosen.push();
      return call("blend", VECTOR, MASK);
    }

    /** Stores at the array and index that {@code destination} pushes. */
    void store(Runnable destination) {
      as(Element.INT).push();
      destination.run();
      code.invokevirtual(Element.INT.vector(), "intoArray", MethodTypeDesc.ofDescriptor("([II)V"));
    }

    private CodeBuilder push() {
      return code.aload(local);
    }

    private Vec call(String method, ClassDesc... parameters) {
      code.invokevirtual(element.vector(), method, MethodTypeDesc.of(element.vector(), parameters));
      return new Vec(element, null);
    }
  }

  /** A vector mask in a local. */
  final class Mask {
    private final int local = keep();
    private final Element element;

    private Mask(Element element) {
      this.element = element;
    }

    /** The method {@code and}, {@code or} or {@code xor}. */
    Mask combine(String method, Mask other) {
      Mask right = other.as(element);
      push();
      right.push().invokevirtual(MASK, method, MethodTypeDesc.of(MASK, MASK));
      return new Mask(element);
    }

    Mask not() {
      push().invokevirtual(MASK, "not", MethodTypeDesc.of(MASK));
      return new Mask(element);
    }

    /** Pushes a long with a bit for each lane. */
    void pushBits() {
      push().invokevirtual(MASK, "toLong", MethodTypeDesc.of(CD_long));
    }

    private Mask as(Element other) {
      if (other == element) {
        return this;
      }
      push();
      species(other).invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
      return new Mask(other);
    }

    private CodeBuilder push() {
      return code.aload(local);
    }
  }

  /** Loads from the array and index that {@code source} pushes. */
  Vec load(Runnable source) {
    species(Element.INT);
    source.run();
    return make(Element.INT, "fromArray", CD_int.arrayType(), CD_int);
  }

  /** In every lane, the int that {@code value} pushes. */
  Vec spread(Runnable value) {
    species(Element.INT);
    value.run();
    return make(Element.INT, "broadcast", CD_int);
  }

  Vec ints(int value) {
    return constants.computeIfAbsent(value, _ -> spread(() -> code.loadConstant(value)));
  }

  Vec longs(long value) {
    species(Element.LONG).loadConstant(value);
    return make(Element.LONG, "broadcast", CD_long);
  }

  private Vec make(Element element, String factory, ClassDesc... parameters) {
    code.invokestatic(
        element.vector(),
        factory,
        MethodTypeDesc.of(element.vector(), parameters).insertParameterTypes(0, SPECIES));
    return new Vec(element, null);
  }

  private CodeBuilder species(Element element) {
    return code.getstatic(element.vector(), "SPECIES_PREFERRED", SPECIES);
  }

  private void load(Operator operator) {
    code.getstatic(OPERATORS, operator.name(), operator.type());
  }

  private int keep() {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(local);
    return local;
  }
}
