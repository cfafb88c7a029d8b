package org.wavemu.emulator.compile;

import static org.wavemu.emulator.compile.VectorCode.Element.INT;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.wavemu.emulator.compile.VectorCode.Mask;
import org.wavemu.emulator.compile.VectorCode.Operator;
import org.wavemu.emulator.compile.VectorCode.Vec;
import org.wavemu.emulator.compile.VectorValue.Bits;
import org.wavemu.emulator.compile.VectorValue.Wides;
import org.wavemu.emulator.compile.VectorValue.Words;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;

/** Writes a {@link SegmentCode}: a loop over host vectors that keeps its values in registers. */
final class SegmentWriter {
  /** Each lane's own bit of a mask, in a field so that compiled code can load it. */
  static final int[] LANE_BITS = IntStream.range(0, 32).map(lane -> 1 << lane).toArray();

  private static final int FRAME = 1;
  private static final int ACTIVE = 2;
  private static final int SUSPECTS = 4;

  private final Plan plan;
  private final SegmentUses uses;
  private final CodeBuilder code;
  private final VectorCode vectors;
  private final int lane;
  private final Map<Node, VectorValue> values = new HashMap<>();
  private final Map<Node, Integer> ballots = new LinkedHashMap<>();

  private SegmentWriter(Plan plan, SegmentUses uses, CodeBuilder code) {
    this.plan = plan;
    this.uses = uses;
    this.code = code;
    this.vectors = new VectorCode(code);
    this.lane = code.allocateLocal(TypeKind.INT);
  }

  static byte[] write(Plan plan, Stage.Segment segment) {
    SegmentUses uses = SegmentUses.of(plan, segment);
    return HiddenClasses.write(
        HiddenClasses.named("CompiledSegment"),
        SegmentCode.class,
        members ->
            members.withMethodBody(
                "run",
                MethodTypeDesc.ofDescriptor("([IJJ)I"),
                ClassFile.ACC_PUBLIC,
                code -> new SegmentWriter(plan, uses, code).writeMethod()));
  }

  private void writeMethod() {
    code.aload(FRAME).ifThen(Opcode.IFNULL, _ -> code.iconst_0().ireturn());
    for (Node node : uses.computed()) {
      if (node.source() instanceof Node.Ballot) {
        int local = code.allocateLocal(TypeKind.LONG);
        ballots.put(node, local);
        code.lconst_0().lstore(local);
      }
    }
    Label top = code.newLabel();
    Label done = code.newLabel();
    code.iconst_0().istore(lane).labelBinding(top);
    writeBody(done);
    code.iinc(lane, HostVectors.LANES).iload(lane).loadConstant(plan.lanes()).if_icmplt(top);
    code.labelBinding(done);
    ballots.forEach((node, local) -> {
      code.aload(FRAME).loadConstant(plan.placeOf(node)).lload(local).l2i().iastore();
      code.aload(FRAME)
          .loadConstant(plan.placeOf(node) + 1)
          .lload(local)
          .loadConstant(32)
          .lushr()
          .l2i()
          .iastore();
    });
    code.iload(lane).ireturn();
  }

  /** A row that the segment reads is overwritten last, so the interpreter can still take over. */
  private void writeBody(Label giveUp) {
    List<Node> overwrites = new ArrayList<>();
    for (Node node : uses.computed()) {
      if (node.source() instanceof Node.Ballot) {
        addToBallot(node);
        continue;
      }
      values.put(node, compute(node));
      if (uses.stored().contains(node)) {
        if (uses.rowsRead().contains(plan.placeOf(node))) {
          overwrites.add(node);
        } else {
          store(node);
        }
      }
    }
    giveUpIfUnsure(giveUp);
    overwrites.forEach(this::store);
  }

  private void addToBallot(Node ballot) {
    int local = Objects.requireNonNull(ballots.get(ballot));
    maskOf(ballot.input(0)).pushBits();
    code.iload(lane).lshl().lload(local).lor().lstore(local);
  }

  private VectorValue compute(Node node) {
    Primitive primitive = node.primitive();
    if (primitive == null) {
      return laneBit(node);
    }
    return switch (primitive) {
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED -> {
        if (node.input(1).perLane()) {
          yield formOf(node, primitive);
        }
        Vec shifted = ((Words) valueOf(node.input(0))).vector().as(INT);
        yield new Words(
            shifted.shift(VectorForms.shiftOf(primitive), () -> pushScalar(node.input(1), 0)));
      }
      default -> formOf(node, primitive);
    };
  }

  private VectorValue formOf(Node node, Primitive primitive) {
    return new VectorForms(vectors, input -> valueOf(node.input(input))).of(primitive);
  }

  private Bits laneBit(Node node) {
    Vec mask =
        vectors.spread(() -> {
          pushScalar(node.input(0), 0);
          if (plan.lanes() == 32) {
            code.iload(lane).iushr();
          } else {
            code.i2l().loadConstant(0xffffffffL).land();
            pushScalar(node.input(1), 0);
            code.i2l().loadConstant(32).lshl().lor().iload(lane).lushr().l2i();
          }
        });
    Vec own =
        vectors.load(() ->
            code.getstatic(
                    HiddenClasses.describe(SegmentWriter.class),
                    "LANE_BITS",
                    HiddenClasses.describe(int[].class))
                .iconst_0());
    return new Bits(mask.apply(Operator.AND, own).compare(Operator.EQ, own));
  }

  private void giveUpIfUnsure(Label giveUp) {
    Map<Type, VectorValue> sums = new EnumMap<>(Type.class);
    for (Node node : NaNChecks.of(uses.computed(), uses.stored()::contains)) {
      sums.merge(
          node.type(),
          valueOf(node),
          (a, b) -> new VectorForms(vectors, input -> input == 0 ? a : b).sum());
    }
    Set<Mask> unsure = new LinkedHashSet<>();
    sums.values().forEach(sum -> unsure.add(new VectorForms(vectors, _ -> sum).differ()));
    for (Node node : uses.computed()) {
      if (node.primitive() == Primitive.SELECT_RARELY) {
        unsure.add(maskOf(node.input(0)));
      }
    }
    unsure.stream()
        .reduce((a, b) -> a.combine("or", b))
        .ifPresent(lanes -> {
          lanes.pushBits();
          code.iload(lane)
              .lshl()
              .lload(SUSPECTS)
              .lor()
              .lload(ACTIVE)
              .land()
              .lconst_0()
              .lcmp()
              .ifne(giveUp);
        });
  }

  private Mask maskOf(Node bit) {
    return ((Bits) valueOf(bit)).mask();
  }

  /** A node's lanes, loaded from the frame at first use if it comes from outside the segment. */
  private VectorValue valueOf(Node node) {
    return values.computeIfAbsent(
        node,
        _ ->
            switch (node.type()) {
              case BIT -> new Bits(load(node, 0).compare(Operator.NE, vectors.ints(0)));
              case WORD -> new Words(load(node, 0));
              case WIDE ->
                  node.isConstant()
                      ? new Wides(vectors.longs(node.constant()), vectors.longs(node.constant()))
                      : Wides.join(vectors, load(node, 0), load(node, 1));
            });
  }

  private Vec load(Node node, int word) {
    if (node.isConstant()) {
      return vectors.ints((int) node.constant());
    }
    return node.perLane()
        ? vectors.load(row(node, word))
        : vectors.spread(() -> pushScalar(node, word));
  }

  private void store(Node node) {
    switch (valueOf(node)) {
      case Bits(Mask mask) -> vectors.ints(0).blend(vectors.ints(1), mask).store(row(node, 0));
      case Words(Vec vector) -> vector.store(row(node, 0));
      case Wides wides -> {
        wides.low(vectors).store(row(node, 0));
        wides.high(vectors).store(row(node, 1));
      }
    }
  }

  private Runnable row(Node node, int word) {
    return () ->
        code.aload(FRAME).iload(lane).loadConstant(plan.placeOf(node) + word * plan.lanes()).iadd();
  }

  private void pushScalar(Node node, int word) {
    if (node.isConstant()) {
      code.loadConstant((int) node.constant());
    } else {
      code.aload(FRAME).loadConstant(plan.placeOf(node) + word).iaload();
    }
  }
}
