package org.wavemu.emulator.compile;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static org.wavemu.emulator.compile.HiddenClasses.describe;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.interpret.Interpreter;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * Writes a block as one method. Scalars stay in locals, and each operation, segment and effect is a
 * call on a constant, which the JIT inlines.
 */
final class BlockWriter {
  private static final ClassDesc WAVE_CLASS = describe(Wave.class);
  private static final MethodTypeDesc RUN = MethodTypeDesc.of(CD_void, WAVE_CLASS);
  private static final int WAVE = 1;

  private final Plan plan;
  private final Interpreter interpreter;
  private final @Nullable Loop loop;
  private final Map<Stage, SegmentCode> segments;
  private final boolean vectorAccess;
  private final Constants constants;
  private final CodeBuilder code;
  private final int frame;
  private final Map<Node, Integer> locals = new HashMap<>();
  private final Set<Node> spilled = new HashSet<>();

  private BlockWriter(
      Plan plan,
      Interpreter interpreter,
      @Nullable Loop loop,
      Map<Stage, SegmentCode> segments,
      boolean vectorAccess,
      Constants constants,
      CodeBuilder code) {
    this.plan = plan;
    this.interpreter = interpreter;
    this.loop = loop;
    this.segments = segments;
    this.vectorAccess = vectorAccess;
    this.constants = constants;
    this.code = code;
    this.frame = code.allocateLocal(TypeKind.REFERENCE);
  }

  /** A step for the whole block. A segment that has no code in {@code segments} is interpreted. */
  static Step write(
      Plan plan,
      Interpreter interpreter,
      @Nullable Loop loop,
      Map<Stage, SegmentCode> segments,
      boolean vectorAccess) {
    var constants = new Constants(HiddenClasses.named("CompiledBlock"));
    byte[] bytes =
        HiddenClasses.write(
            constants.owner(),
            Step.class,
            members -> {
              members.withMethodBody(
                  "run",
                  RUN,
                  ClassFile.ACC_PUBLIC,
                  code ->
                      new BlockWriter(
                              plan, interpreter, loop, segments, vectorAccess, constants, code)
                          .writeMethod());
              constants.declare(members);
            });
    return HiddenClasses.instantiate(bytes, Step.class, constants.values());
  }

  private void writeMethod() {
    code.aload(WAVE)
        .invokevirtual(WAVE_CLASS, "frame", MethodTypeDesc.of(CD_int.arrayType()))
        .astore(frame);
    Label top = code.newBoundLabel();
    plan.prelude().forEach(this::run);
    for (Stage stage : plan.stages()) {
      if (stage instanceof Stage.Single(Node node)
          && !node.perLane()
          && node.source() instanceof Node.Applied(Op op)) {
        compute(node, op);
      } else if (stage instanceof Stage.Segment segment && segments.containsKey(segment)) {
        spillInputs(stage, false);
        run(Objects.requireNonNull(segments.get(segment)), interpreter.finisherOf(segment));
      } else {
        spillInputs(stage, true);
        interpreter.stepsOf(stage).forEach(step -> run(vectorAccess ? step.withVectors() : step));
      }
    }
    plan.scalarOutputs().forEach((place, value) -> store(place, value, 0));
    if (loop != null) {
      constants.push(code, Loop.class, loop).aload(WAVE);
      code.invokevirtual(describe(Loop.class), "again", MethodTypeDesc.of(CD_boolean, WAVE_CLASS))
          .ifne(top);
    }
    code.return_();
  }

  private void compute(Node node, Op op) {
    constants.push(code, LaneFunction.class, op.function());
    for (int i = 0; i < LaneFunction.MAX_INPUTS; i++) {
      if (i < node.inputs().size()) {
        push(node.input(i));
      } else {
        code.lconst_0();
      }
    }
    code.invokeinterface(
        describe(LaneFunction.class), "apply", MethodTypeDesc.ofDescriptor("(JJJJ)J"));
    if (node.type() != Type.WIDE) {
      code.l2i().i2l();
    }
    int local = code.allocateLocal(TypeKind.LONG);
    code.lstore(local);
    locals.put(node, local);
  }

  private void run(Step step) {
    constants
        .push(code, Step.class, step)
        .aload(WAVE)
        .invokeinterface(describe(Step.class), "run", RUN);
  }

  private void run(SegmentCode segment, Interpreter.Finisher finisher) {
    int undone = code.allocateLocal(TypeKind.INT);
    Label finished = code.newLabel();
    constants.push(code, SegmentCode.class, segment).aload(frame);
    code.aload(WAVE).invokevirtual(WAVE_CLASS, "exec", MethodTypeDesc.of(CD_long)).lconst_0();
    code.invokeinterface(
        describe(SegmentCode.class), "run", MethodTypeDesc.ofDescriptor("([IJJ)I"));
    code.dup().istore(undone).loadConstant(plan.lanes()).if_icmpeq(finished);
    constants.push(code, Interpreter.Finisher.class, finisher).aload(frame).iload(undone);
    code.invokeinterface(
        describe(Interpreter.Finisher.class), "finish", MethodTypeDesc.ofDescriptor("([II)V"));
    code.labelBinding(finished);
  }

  /** Puts the scalars that a stage reads into the frame. */
  private void spillInputs(Stage stage, boolean constantsToo) {
    for (Node node : stage.nodes()) {
      for (Node input : node.inputs()) {
        if ((locals.containsKey(input) || (constantsToo && input.isConstant()))
            && spilled.add(input)) {
          for (int word = 0; word < input.type().words(); word++) {
            store(plan.placeOf(input) + word, input, word);
          }
        }
      }
    }
  }

  private void store(int place, Node value, int word) {
    code.aload(frame).loadConstant(place);
    push(value);
    if (word > 0) {
      code.loadConstant(32).lshr();
    }
    code.l2i().iastore();
  }

  /** Pushes a scalar as a long. */
  private void push(Node node) {
    Integer local = locals.get(node);
    int place = plan.placeOf(node);
    if (local != null) {
      code.lload(local);
    } else if (node.isConstant()) {
      code.loadConstant(node.constant());
    } else if (node.type() == Type.WIDE) {
      code.aload(WAVE).loadConstant(place).loadConstant(place + 1);
      code.invokevirtual(WAVE_CLASS, "pair", MethodTypeDesc.of(CD_long, CD_int, CD_int));
    } else {
      code.aload(frame).loadConstant(place).iaload().i2l();
    }
  }
}
