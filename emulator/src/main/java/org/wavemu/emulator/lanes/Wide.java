package org.wavemu.emulator.lanes;

/**
 * 64 bits as two words, so that a half which nothing uses costs nothing. Comparisons are signed
 * unless named otherwise, and shifts count modulo 64.
 */
public record Wide(Word low, Word high) implements Value {
  /** The halves of a node of type {@link Type#WIDE}. */
  public static Wide split(Node wide) {
    Graph graph = wide.graph();
    return new Wide(
        new Word(graph.apply(Primitive.LOW.op(), wide)),
        new Word(graph.apply(Primitive.HIGH.op(), wide)));
  }

  /** The product of two unsigned words. */
  public static Wide unsignedProduct(Word a, Word b) {
    return new Wide(a.multiply(b), a.multiplyHighUnsigned(b));
  }

  /** The product of two signed words. */
  public static Wide product(Word a, Word b) {
    return new Wide(a.multiply(b), a.multiplyHigh(b));
  }

  @Override
  public Node node() {
    return graph().apply(Primitive.JOIN.op(), low.node(), high.node());
  }

  /** A constant in the same graph. */
  public Wide constant(long value) {
    return graph().wide(value);
  }

  /** Whether each lane has a value of its own. */
  public boolean perLane() {
    return low.node().perLane() || high.node().perLane();
  }

  public Wide add(Wide other) {
    Word sum = low.add(other.low);
    return new Wide(sum, high.add(other.high).add(sum.lessThanUnsigned(low).toWord()));
  }

  public Wide add(long other) {
    return add(constant(other));
  }

  public Wide subtract(Wide other) {
    Word borrow = low.lessThanUnsigned(other.low).toWord();
    return new Wide(low.subtract(other.low), high.subtract(other.high).subtract(borrow));
  }

  public Wide multiply(Wide other) {
    Wide product = unsignedProduct(low, other.low);
    Word cross = low.multiply(other.high).add(high.multiply(other.low));
    return new Wide(product.low, product.high.add(cross));
  }

  public Wide and(Wide other) {
    return new Wide(low.and(other.low), high.and(other.high));
  }

  public Wide or(Wide other) {
    return new Wide(low.or(other.low), high.or(other.high));
  }

  public Wide xor(Wide other) {
    return new Wide(low.xor(other.low), high.xor(other.high));
  }

  public Wide not() {
    return new Wide(low.not(), high.not());
  }

  public Wide andNot(Wide other) {
    return and(other.not());
  }

  public Wide shiftLeft(Word count) {
    return count.node().isConstant()
        ? shiftLeft((int) count.node().constant())
        : Primitive.SHIFT_LEFT_WIDE.op().wide(this, count);
  }

  public Wide shiftRight(Word count) {
    return count.node().isConstant()
        ? shiftRight((int) count.node().constant())
        : Primitive.SHIFT_RIGHT_WIDE.op().wide(this, count);
  }

  public Wide shiftRightSigned(Word count) {
    return count.node().isConstant()
        ? shiftRightSigned((int) count.node().constant())
        : Primitive.SHIFT_RIGHT_SIGNED_WIDE.op().wide(this, count);
  }

  public Wide shiftLeft(int count) {
    return (count & 32) == 0
        ? new Wide(low.shiftLeft(count), wordAt(32 - (count & 31)))
        : new Wide(low.constant(0), low.shiftLeft(count));
  }

  public Wide shiftRight(int count) {
    return (count & 32) == 0
        ? new Wide(wordAt(count & 31), high.shiftRight(count))
        : high.shiftRight(count).zeroExtend();
  }

  public Wide shiftRightSigned(int count) {
    return (count & 32) == 0
        ? new Wide(wordAt(count & 31), high.shiftRightSigned(count))
        : new Wide(high.shiftRightSigned(count), high.shiftRightSigned(31));
  }

  /** The word that starts at a bit from 0 to 32. */
  private Word wordAt(int bit) {
    return switch (bit) {
      case 0 -> low;
      case 32 -> high;
      default -> low.shiftRight(bit).or(high.shiftLeft(32 - bit));
    };
  }

  public Bit equalTo(Wide other) {
    return low.equalTo(other.low).and(high.equalTo(other.high));
  }

  public Bit isZero() {
    return low.or(high).equalTo(0);
  }

  public Bit lessThan(Wide other) {
    return high.lessThan(other.high).or(lessByLowWord(other));
  }

  public Bit lessThanUnsigned(Wide other) {
    return high.lessThanUnsigned(other.high).or(lessByLowWord(other));
  }

  private Bit lessByLowWord(Wide other) {
    return high.equalTo(other.high).and(low.lessThanUnsigned(other.low));
  }

  /** For each lane, its own bit of this mask. The high word is ignored in wave32. */
  public Bit laneBit() {
    return LaneMasks.toBits(this);
  }

  /** The float with these bits. */
  public F64 asF64() {
    return new F64(this);
  }

  private Graph graph() {
    return low.node().graph();
  }
}
