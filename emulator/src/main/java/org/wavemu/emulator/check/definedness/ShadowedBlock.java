package org.wavemu.emulator.check.definedness;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Load;
import org.wavemu.emulator.access.Store;
import org.wavemu.emulator.access.Update;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Node;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/** The shadows and checks of one block, as it is lowered. */
final class ShadowedBlock {
  private final Definedness device;
  private final Lowering at;
  private final Graph graph;
  private final Layout layout;
  private final Shadows shadows;
  private final @Nullable Origins origins;
  private final TreeMap<Integer, Integer> pcByFirstNode = new TreeMap<>();
  private List<Word> loadedShadows = List.of();
  private List<Word> loadedOrigins = List.of();

  ShadowedBlock(Definedness device, Lowering at) {
    this.device = device;
    this.at = at;
    this.graph = at.graph();
    this.layout = at.code().layout();
    this.shadows = new Shadows(graph, layout);
    this.origins =
        device.tracesOrigins() ? new Origins(device, at.code(), graph, shadows, this::pcOf) : null;
    pcByFirstNode.put(0, at.pc());
  }

  void beginInstruction() {
    pcByFirstNode.put(graph.nodes().size(), at.pc());
  }

  /**
   * Checks the addresses, and writes the shadow of memory before another thread can see the data.
   */
  void beforeAccess(Access access, List<Word> data, boolean returns) {
    requireDefinedAddress(access);
    if (access.kind() != Access.Kind.STORE && origins != null) {
      Effect load = (inputs, results) -> new OriginLoad(device, access.locate(inputs), results);
      loadedOrigins =
          graph.perform(load, access.operands(List.of()), access.dwords(), access.perLane());
    }
    if (access.kind() != Access.Kind.LOAD) {
      write(access, data, returns);
    }
  }

  /** Gives the results of the access that was just made their shadows. */
  void accessed(Access access, List<Word> results) {
    if (access.kind() == Access.Kind.LOAD) {
      Effect load =
          (inputs, places) -> new ShadowLoad(new Load(access.locate(inputs), places, false));
      loadedShadows =
          graph.perform(load, access.operands(List.of()), access.dwords(), access.perLane());
    }
    shadows.bind(results, loadedShadows);
    if (origins != null) {
      origins.bind(results, loadedOrigins);
    }
  }

  /** The effect's inputs are the access's, the data's shadows, an atomic's data, and three more. */
  private void write(Access access, List<Word> data, boolean returns) {
    Update update = access.update();
    List<Word> written =
        access.bytes() < 4 ? List.of(data.getFirst().field(0, 8 * access.bytes())) : data;
    var rows = new ArrayList<>(written.stream().map(shadows::of).toList());
    rows.addAll(update == null ? List.of() : data);
    rows.add(originOfWritten(access, written));
    var operands = new ArrayList<>(access.operands(rows));
    Wide spoilt = lanesOf(shadows.undefined(written), access);
    operands.addAll(List.of(spoilt.low(), spoilt.high()));
    int values = Access.OPERANDS + data.size();
    int last = operands.size() - 3;
    Effect effect =
        (inputs, results) -> {
          var store =
              new Store(access.locate(inputs), Arrays.copyOfRange(inputs, Access.OPERANDS, values));
          var ofShadows =
              new ShadowStore(
                  device, store, store, inputs[last], inputs[last + 1], inputs[last + 2]);
          return update == null
              ? ofShadows
              : new ShadowUpdate(
                  ofShadows, update, Arrays.copyOfRange(inputs, values, last), results);
        };
    loadedShadows =
        graph.perform(effect, operands, returns ? access.dwords() : 0, access.perLane());
  }

  /** A store has one origin for each lane. Without tracing, any row will do: it is not read. */
  private Word originOfWritten(Access access, List<Word> data) {
    if (origins == null) {
      return access.offset().low();
    }
    Word ofData = origins.ofFirst(nodesOf(data));
    return access.update() == null
        ? ofData
        : shadows.undefined(data).select(ofData, loadedOrigins.getFirst());
  }

  /** Checks a value that is one for the wave. */
  void requireDefined(Word value, String decided) {
    require(at.pc(), shadows.of(value).zeroExtend(), false, List.of(value), decided);
  }

  /** Checks a new EXEC, and gives each register that the block writes its shadow. */
  void end() {
    Map<Integer, Node> outputs = new LinkedHashMap<>(graph.outputs());
    if (outputs.containsKey(EXEC_LO) || outputs.containsKey(EXEC_HI)) {
      Wide exec = at.exec();
      require(
          at.execWriter(),
          shadows.of(exec),
          true,
          List.of(exec.low(), exec.high()),
          "which lanes run on");
    }
    outputs.keySet().removeIf(place -> Shadows.alwaysDefined(place, layout));
    outputs.forEach((place, value) ->
        graph.output(layout.shadow(place), place >= Layout.SCALARS, shadows.of(new Word(value))));
    if (origins != null) {
      origins.writeBack(outputs);
    }
  }

  private void requireDefinedAddress(Access access) {
    Wide base = access.base();
    Wide offset = access.offset();
    Wide astray =
        lanesOf(shadows.undefined(List.of(offset.low(), offset.high())), access)
            .or(lanesOf(shadows.undefined(List.of(base.low(), base.high())), access))
            .or(shadows.of(access.lanes()));
    List<Word> parts =
        List.of(
            offset.low(),
            offset.high(),
            base.low(),
            base.high(),
            access.lanes().low(),
            access.lanes().high());
    require(at.pc(), astray, access.perLane(), parts, "this address");
  }

  private static Wide lanesOf(Bit condition, Access access) {
    return condition.ballot().and(access.lanes());
  }

  private void require(int pc, Wide undefined, boolean perLane, List<Word> causes, String decided) {
    if (undefined.low().node().is(0) && undefined.high().node().is(0)) {
      return;
    }
    Word origin = origins == null ? undefined.low() : origins.ofFirst(nodesOf(causes)).row();
    graph.perform(
        (inputs, _) -> new Require(device, pc, inputs[0], inputs[1], inputs[2], perLane, decided),
        List.of(undefined.low(), undefined.high(), origin));
  }

  private int pcOf(int node) {
    return pcByFirstNode.floorEntry(node).getValue();
  }

  private static List<Node> nodesOf(List<Word> words) {
    return words.stream().map(Word::node).toList();
  }

  /** Faults unless two words are zero, which may be a mask of the lanes at fault. */
  private record Require(
      Definedness device, int pc, int low, int high, int origins, boolean perLane, String decided)
      implements Step {
    @Override
    public void run(Wave wave) {
      if ((wave.frame()[low] | wave.frame()[high]) != 0) {
        report(wave);
      }
    }

    private void report(Wave wave) {
      long lanes = perLane ? wave.pair(low, high) : 0;
      Fault fault =
          wave.fault(
              FaultKind.UNINITIALIZED,
              pc,
              lanes,
              "a value that nothing ever wrote decides " + decided);
      int lane = Long.numberOfTrailingZeros(lanes) % Long.SIZE;
      int origin = device.tracesOrigins() ? wave.frame()[origins + lane] : 0;
      wave.group().report(device.withOrigin(fault, origin));
    }
  }
}
