package org.wavemu.emulator.interpret;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.LaneFunction;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Primitive;
import org.wavemu.emulator.plan.Plan;
import org.wavemu.emulator.plan.Stage;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** Runs a plan as a list of steps, with every value in the frame. */
public final class Interpreter implements Step {
  private final Plan plan;
  private final int[] constants;
  private final int constantsPlace;
  private final Step[] steps;
  private final int[] outputs;
  private final int[] outputValues;

  public Interpreter(Plan plan) {
    this.plan = plan;
    this.constants = plan.constants();
    this.constantsPlace = plan.constantsPlace();
    var all = new ArrayList<Step>(plan.prelude());
    for (Stage stage : plan.stages()) {
      all.addAll(stepsOf(stage));
    }
    this.steps = all.toArray(new Step[0]);
    this.outputs = plan.scalarOutputs().keySet().stream().mapToInt(Integer::intValue).toArray();
    this.outputValues = plan.placesOf(List.copyOf(plan.scalarOutputs().values()));
  }

  @Override
  public void run(Wave wave) {
    int[] frame = wave.frame();
    System.arraycopy(constants, 0, frame, constantsPlace, constants.length);
    for (Step step : steps) {
      step.run(wave);
    }
    for (int i = 0; i < outputs.length; i++) {
      frame[outputs[i]] = frame[outputValues[i]];
    }
  }

  /** The steps of one stage. They read their scalar inputs, constants too, from the frame. */
  public List<? extends Step> stepsOf(Stage stage) {
    if (stage instanceof Stage.Single(Node node)
        && node.source() instanceof Node.Performed(Effect effect, _)) {
      return List.of(effect.bind(plan.placesOf(node.inputs()), plan.placesOf(Plan.valuesOf(node))));
    }
    return laneSteps(stage);
  }

  /** Runs the rest of a segment for compiled code that met a NaN or a rare case. */
  @FunctionalInterface
  public interface Finisher {
    void finish(int[] frame, int firstLane);
  }

  public Finisher finisherOf(Stage.Segment segment) {
    LaneStep[] laneSteps = laneSteps(segment).toArray(new LaneStep[0]);
    return (frame, firstLane) -> {
      System.arraycopy(constants, 0, frame, constantsPlace, constants.length);
      for (LaneStep step : laneSteps) {
        step.run(frame, firstLane);
      }
    };
  }

  private List<LaneStep> laneSteps(Stage stage) {
    var laneSteps = new ArrayList<LaneStep>();
    for (Node node : stage.nodes()) {
      int[] inputs = plan.placesOf(node.inputs());
      int result = plan.placeOf(node);
      laneSteps.add(
          switch (node.source()) {
            case Node.LaneBit _ -> new LaneMoves.Unpack(inputs[0], inputs[1], result, plan.lanes());
            case Node.Ballot _ -> new LaneMoves.Pack(inputs[0], result, plan.lanes());
            case Node.Applied(Op op) -> operation(node, op, laneSteps);
            default -> throw new IllegalArgumentException("not an operation: " + node);
          });
    }
    return laneSteps;
  }

  /** The step of an operation, after adding those that spread its scalar inputs over rows. */
  private LaneStep operation(Node node, Op op, List<LaneStep> before) {
    int lanes = node.perLane() ? plan.lanes() : 1;
    var inputs = new int[LaneFunction.MAX_INPUTS];
    for (int i = 0; i < node.inputs().size(); i++) {
      Node input = node.input(i);
      inputs[i] = plan.placeOf(input);
      if (input.perLane() != node.perLane()) {
        if (op.primitive() == Primitive.COPY) {
          return new LaneMoves.Spread(inputs[i], plan.placeOf(node), lanes);
        }
        int row = plan.operandRows() + 2 * i * lanes;
        for (int word = 0; word < input.type().words(); word++) {
          before.add(new LaneMoves.Spread(inputs[i] + word, row + word * lanes, lanes));
        }
        inputs[i] = row;
      }
    }
    return LaneLoops.step(op, plan.placeOf(node), inputs, lanes);
  }
}
