package org.wavemu.emulator.lowering;

import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.M0;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_LO;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.access.Access;
import org.wavemu.emulator.access.Load;
import org.wavemu.emulator.access.PairLocks;
import org.wavemu.emulator.access.Store;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Graph;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;

/**
 * The wave as a meaning sees it. Nothing runs here: reads give values of the block's graph, and
 * writes take effect for the reads that follow. So read all sources before writing a result.
 */
public final class Lowering {
  private final Code code;
  private final Entry entry;
  private final List<Monitor> monitors;
  private final Graph graph;
  private final Registers registers;
  private final Flow flow;
  private @Nullable Instruction instruction;
  private final Map<Class<?>, Object> notes = new HashMap<>();
  private int pc;
  private int position = -1;
  private int execWriter;
  private boolean dependsOnM0;

  Lowering(Code code, Entry entry, List<Monitor> monitors) {
    this.code = code;
    this.entry = entry;
    this.monitors = monitors;
    this.graph = new Graph(code.layout().lanes());
    this.registers = new Registers(graph, code.layout(), entry);
    this.flow = new Flow(this, monitors, entry.pc());
  }

  // The instruction, and what is known about it before it runs.

  public Instruction instruction() {
    return Objects.requireNonNull(instruction);
  }

  public int pc() {
    return pc;
  }

  /** How many instructions of the block come before this one. */
  public int position() {
    return position;
  }

  public Code code() {
    return code;
  }

  public Target target() {
    return code.target();
  }

  /** The wave size. */
  public int lanes() {
    return graph.lanes();
  }

  /** The MODE register. Blocks are specialised on it, so a meaning may test it with {@code if}. */
  public int mode() {
    return known(registers.peek(Layout.MODE));
  }

  /** M0, for indexing registers. Asking specialises the block on it. */
  public int knownM0() {
    Word m0 = scalar(M0);
    monitors.forEach(monitor -> monitor.indexes(this, m0.field(0, 8)));
    if (m0.equals(graph.input(M0, false))) {
      dependsOnM0 = true;
      return entry.m0();
    }
    return known(m0);
  }

  private static int known(Word value) {
    if (!value.node().isConstant()) {
      // No wave gets this fault: the instruction starts a new block, where the value is known.
      throw new Refusal(FaultKind.UNSUPPORTED_INSTRUCTION, "the block must end here");
    }
    return (int) value.node().constant();
  }

  // Values.

  public Graph graph() {
    return graph;
  }

  public Word word(int value) {
    return graph.word(value);
  }

  public Wide wide(long value) {
    return graph.wide(value);
  }

  public Word laneId() {
    return graph.input(Layout.LANE_IDS, true);
  }

  /** For each lane, whether EXEC enables it. */
  public Bit active() {
    return registers.active();
  }

  // Scalar registers, numbered as in ScalarRegisters, with Layout.MODE.

  public Word scalar(int register) {
    return registers.scalar(register);
  }

  public void setScalar(int register, Word value) {
    registers.setScalar(register, value);
    if (register == EXEC_LO || register == ScalarRegisters.EXEC_HI) {
      execWriter = pc;
    }
  }

  /** The lane mask that starts at a register: one register in wave32, and two in wave64. */
  public Wide laneMask(int register) {
    boolean single = lanes() == 32 || register == ScalarRegisters.NULL;
    return new Wide(scalar(register), single ? word(0) : scalar(register + 1));
  }

  public void setLaneMask(int register, Wide mask) {
    setScalar(register, mask.low());
    if (lanes() == 64 && register != ScalarRegisters.NULL) {
      setScalar(register + 1, mask.high());
    }
  }

  public Wide exec() {
    return laneMask(EXEC_LO);
  }

  public Wide vcc() {
    return laneMask(VCC_LO);
  }

  public Bit scc() {
    return scalar(Layout.SCC).notEqualTo(0);
  }

  public void setScc(Bit value) {
    setScalar(Layout.SCC, value.toWord());
  }

  // Operands, as raw dwords with no modifier applied.

  /** One dword of an operand of any kind. A vector register's is right in the active lanes only. */
  public Word read(Operand operand, int dword) {
    return switch (operand.kind()) {
      case VGPR, AGPR -> registers.vector(vectorRegister(operand, dword));
      case SGPR -> scalar(operand.index() + dword);
      case NULL -> word(0);
      case INLINE_CONSTANT, LITERAL -> half(wide(operand.bits()), dword);
      case SPECIAL -> half(SpecialSources.value(this, operand.special()), dword);
    };
  }

  public Wide readWide(Operand operand) {
    return new Wide(read(operand, 0), read(operand, 1));
  }

  /** Every dword of an operand. */
  public List<Word> readAll(Operand operand) {
    var dwords = new ArrayList<Word>(operand.dwords());
    for (int dword = 0; dword < operand.dwords(); dword++) {
      dwords.add(read(operand, dword));
    }
    return dwords;
  }

  /** One dword of an operand, right in inactive lanes too, for work across lanes. */
  public Word readInAllLanes(Operand operand, int dword) {
    return operand.isVector()
        ? registers.vectorInAllLanes(vectorRegister(operand, dword))
        : read(operand, dword);
  }

  /** Writes one dword of a register; of a vector register, the active lanes. */
  public void write(Operand operand, int dword, Word value) {
    switch (operand.kind()) {
      case VGPR, AGPR -> registers.setVector(vectorRegister(operand, dword), value);
      case SGPR -> setScalar(operand.index() + dword, value);
      case NULL -> {}
      case INLINE_CONSTANT, LITERAL, SPECIAL ->
          throw new Refusal(FaultKind.ILLEGAL_INSTRUCTION, "the destination is not a register");
    }
  }

  public void writeWide(Operand operand, Wide value) {
    writeAll(operand, List.of(value.low(), value.high()));
  }

  /** Writes an operand's first dwords. */
  public void writeAll(Operand operand, List<Word> dwords) {
    for (int dword = 0; dword < dwords.size(); dword++) {
      write(operand, dword, dwords.get(dword));
    }
  }

  /** Writes one dword of a vector register, whatever EXEC holds. */
  public void writeInAllLanes(Operand operand, int dword, Word value) {
    registers.setVectorInAllLanes(vectorRegister(operand, dword), value);
  }

  private static Word half(Wide value, int dword) {
    return dword % 2 == 0 ? value.low() : value.high();
  }

  private int vectorRegister(Operand operand, int dword) {
    boolean accumulator = operand.kind() == Operand.Kind.AGPR;
    int allocated = accumulator ? code.layout().agprs() : code.layout().vgprs();
    int index = operand.index() + dword;
    if (index < 0 || index >= allocated) {
      throw RegisterLimits.outside(accumulator ? "a" : "v", index, allocated);
    }
    return accumulator ? code.layout().vgprs() + index : index;
  }

  // Memory and other effects.

  /** The dwords loaded, zero-extended. In lanes that take no part, they may be anything. */
  public List<Word> load(Access access) {
    Effect load = (inputs, results) -> Load.of(access.locate(inputs), results, access.coherent());
    return access(access, load, List.of(), access.dwords());
  }

  public void store(Access access, List<Word> data) {
    Effect store =
        (inputs, _) ->
            new Store(
                access.locate(inputs), Arrays.copyOfRange(inputs, Access.OPERANDS, inputs.length));
    access(access, store, data, 0);
  }

  /** Performs an effect on {@link Access#operands}, in sight of the monitors. */
  public List<Word> access(Access access, Effect effect, List<Word> data, int results) {
    Effect guarded = PairLocks.guard(access, effect);
    for (Monitor monitor : monitors) {
      monitor.beforeAccess(this, access, data, results > 0);
      guarded = monitor.around(this, access, guarded);
    }
    List<Word> loaded = graph.perform(guarded, access.operands(data), results, access.perLane());
    for (Monitor monitor : monitors) {
      monitor.accessed(this, access, data, loaded);
    }
    return loaded;
  }

  /** Runs a step in its order among the effects. It must leave the registers alone. */
  public void perform(Step step) {
    graph.perform((_, _) -> step, List.of());
  }

  /** A number about the wave that no register holds, found in its order among the effects. */
  public Wide ask(ToLongFunction<Wave> question) {
    Effect effect =
        (_, results) ->
            wave -> {
              long answer = question.applyAsLong(wave);
              wave.frame()[results[0]] = (int) answer;
              wave.frame()[results[1]] = (int) (answer >> 32);
            };
    List<Word> words = graph.perform(effect, List.of(), 2, false);
    return new Wide(words.get(0), words.get(1));
  }

  /** Where the wave goes after this instruction. */
  public Flow flow() {
    return flow;
  }

  // For monitors.

  /** What a monitor keeps while this block is lowered, made on first use. */
  public <T> T notes(Class<T> type, Supplier<T> initial) {
    return type.cast(notes.computeIfAbsent(type, _ -> initial.get()));
  }

  /** The pc of the last instruction of the block that wrote EXEC, if any did. */
  public int execWriter() {
    return execWriter;
  }

  void begin(int address, Instruction decoded) {
    pc = address;
    position++;
    instruction = RegisterIndexing.apply(this, decoded);
    RegisterLimits.check(code.layout(), instruction);
    flow.continueAt(address + decoded.size());
  }

  Registers registers() {
    return registers;
  }

  boolean dependsOnM0() {
    return dependsOnM0;
  }
}
