package org.wavemu.emulator.lanes;

import java.util.List;

/** A truth value. */
public record Bit(Node node) implements Value {
  public Bit and(Bit other) {
    return Primitive.BOTH.op().bit(this, other);
  }

  public Bit or(Bit other) {
    return Primitive.EITHER.op().bit(this, other);
  }

  public Bit xor(Bit other) {
    return Primitive.DIFFER.op().bit(this, other);
  }

  public Bit not() {
    return Primitive.NOT.op().bit(this);
  }

  public Word select(Word ifSet, Word ifClear) {
    return Primitive.SELECT.op().word(this, ifSet, ifClear);
  }

  public Word select(int ifSet, int ifClear) {
    return select(node.graph().word(ifSet), node.graph().word(ifClear));
  }

  public Wide select(Wide ifSet, Wide ifClear) {
    return new Wide(select(ifSet.low(), ifClear.low()), select(ifSet.high(), ifClear.high()));
  }

  public F32 select(F32 ifSet, F32 ifClear) {
    return select(ifSet.bits(), ifClear.bits()).asF32();
  }

  public F64 select(F64 ifSet, F64 ifClear) {
    return select(ifSet.bits(), ifClear.bits()).asF64();
  }

  public Bit select(Bit ifSet, Bit ifClear) {
    return and(ifSet).or(not().and(ifClear));
  }

  /**
   * A select for a case that few waves meet. Compiled code computes only {@code usual}, and falls
   * back on the interpreter if this is set in an active lane, so {@code rare} may be a slow call.
   */
  public Word rarely(Word rare, Word usual) {
    return Primitive.SELECT_RARELY.op().word(this, rare, usual);
  }

  public Wide rarely(Wide rare, Wide usual) {
    return new Wide(rarely(rare.low(), usual.low()), rarely(rare.high(), usual.high()));
  }

  /** 1 or 0. */
  public Word toWord() {
    return select(1, 0);
  }

  /** The mask of the lanes in which this is set, active or not. Its high word is 0 in wave32. */
  public Wide ballot() {
    Graph graph = node.graph();
    if (!node.perLane()) {
      return select(graph.wide(-1L >>> (64 - graph.lanes())), graph.wide(0));
    }
    Wide mask =
        node.source() instanceof Node.LaneBit
            ? new Wide(new Word(node.input(0)), new Word(node.input(1)))
            : Wide.split(graph.intern(new Node.Ballot(), Type.WIDE, false, List.of(node)));
    return graph.lanes() == 32 ? mask.low().zeroExtend() : mask;
  }
}
