package org.wavemu.emulator.step;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.emulator.check.waits.Waits;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.timing.WaveClock;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;

/**
 * A wave between two instructions. Set its registers, step it, and read them. Registers are named
 * as in assembly; see {@link Register}. A fault is thrown as a {@link FaultException}, and leaves
 * the registers as they were before the instruction.
 */
public final class SteppedWave {
  private static final int HISTORY = 16;
  private static final long MOST_STEPS_IN_A_RUN = 1_000_000;

  private final Wave wave;
  private final Map<String, Integer> labels;
  private final int end;
  private final Supplier<Executed> stepper;
  private final Deque<Executed> history = new ArrayDeque<>();
  private Consumer<Executed> listener = _ -> {};
  private boolean ended;
  private int buffers;

  /**
   * A wave that {@code stepper} moves on, and that also ends when it gets to the pc {@code end}.
   */
  SteppedWave(Wave wave, Map<String, Integer> labels, int end, Supplier<Executed> stepper) {
    this.wave = wave;
    this.labels = labels;
    this.end = end;
    this.stepper = stepper;
  }

  // Running.

  /** Runs one instruction. */
  public Executed step() {
    if (hasEnded()) {
      throw new IllegalStateException("the wave has ended");
    }
    Executed executed = stepper.get();
    ended = wave.status() == Wave.Status.ENDED;
    if (history.size() == HISTORY) {
      history.remove();
    }
    history.add(executed);
    listener.accept(executed);
    return executed;
  }

  /** Runs to {@code s_endpgm}, or to the end of the text. */
  public SteppedWave run() {
    return runUntil(SteppedWave::hasEnded);
  }

  /** Runs until the instruction at a label is next. It takes at least one step. */
  public SteppedWave runTo(String label) {
    Integer pc = labels.get(label);
    if (pc == null) {
      throw new InputException(
          "there is no label '" + label + "'" + Spelling.hint(label, labels.keySet()));
    }
    return runTo(pc);
  }

  /** Runs until the instruction at a pc is next. It takes at least one step. */
  public SteppedWave runTo(int pc) {
    step();
    return runUntil(_ -> pc() == pc);
  }

  /** Steps while a condition does not hold, up to a million times. */
  public SteppedWave runUntil(Predicate<SteppedWave> condition) {
    for (long steps = 0; !condition.test(this); steps++) {
      if (steps == MOST_STEPS_IN_A_RUN) {
        throw new FaultException(
            wave.fault(
                FaultKind.STEP_LIMIT,
                pc(),
                0,
                "the wave has not got there after " + steps + " instructions"));
      }
      step();
    }
    return this;
  }

  /** Has a listener told of every further step. */
  public SteppedWave onStep(Consumer<Executed> another) {
    listener = listener.andThen(another);
    return this;
  }

  public boolean hasEnded() {
    return ended || pc() == end;
  }

  /** The last few steps, the oldest first. */
  public List<Executed> history() {
    return List.copyOf(history);
  }

  /** The loads that have not been waited for. */
  public List<Waits.Pending> pendingWaits() {
    return Waits.pending(wave);
  }

  /** The cycles so far on the target's default device, were the wave alone and all reads hits. */
  public long cycles() {
    return WaveClock.cycles(wave);
  }

  // Setting registers.

  /** Sets a register or a pair; a vector one in every lane. */
  public SteppedWave set(String register, long bits) {
    return set(register, _ -> bits);
  }

  /** Sets a vector register or a pair in each lane. */
  public SteppedWave set(String register, IntToLongFunction bitsOfLane) {
    Register named = named(register);
    for (int lane = 0; lane < (named.perLane() ? lanes() : 1); lane++) {
      named.set(wave, lane, bitsOfLane.applyAsLong(lane));
    }
    return this;
  }

  /** Sets each lane to a number of a type, such as {@code F16}, in the register's low bits. */
  public SteppedWave set(String register, ElementType type, IntToDoubleFunction valueOfLane) {
    return set(register, lane -> type.encode(valueOfLane.applyAsDouble(lane)));
  }

  public SteppedWave vgpr(int index, IntUnaryOperator valueOfLane) {
    return set("v" + index, valueOfLane::applyAsInt);
  }

  public SteppedWave sgpr(int index, int value) {
    return set("s" + index, value);
  }

  public SteppedWave exec(long mask) {
    return set("exec", mask);
  }

  public SteppedWave scc(boolean value) {
    return set("scc", value ? 1 : 0);
  }

  // Reading registers.

  /** A scalar register or pair, or lane 0 of a vector one, zero-extended. */
  public long get(String register) {
    return get(register, 0);
  }

  public long get(String register, int lane) {
    return named(register).bits(wave, lane);
  }

  /** Each lane's low bits as a number of a type. */
  public double[] get(String register, ElementType type) {
    long kept = -1L >>> (64 - 8 * type.bytes());
    return IntStream.range(0, lanes())
        .mapToDouble(lane -> type.toDouble(get(register, lane) & kept))
        .toArray();
  }

  public int[] vgpr(int index) {
    return named("v" + index).words(wave);
  }

  public int sgpr(int index) {
    return (int) get("s" + index);
  }

  public long exec() {
    return wave.exec();
  }

  public long vcc() {
    return get("vcc");
  }

  public boolean scc() {
    return get("scc") != 0;
  }

  /** The address of the next instruction, as in a listing. */
  public int pc() {
    return wave.pc();
  }

  /** The wave size. */
  public int lanes() {
    return wave.code().layout().lanes();
  }

  // Memory.

  /**
   * Copies an array of primitive numbers to a new buffer, whose address a register can be set to.
   */
  public DeviceArray buffer(Object array) {
    return new DeviceArray(wave.group().memory(), "buffer " + ++buffers, array);
  }

  /** Writes dwords to the group's LDS, from a byte offset. */
  public SteppedWave writeLds(int offset, int... dwords) {
    wave.lds()
        .write(
            offset,
            Elements.ofBits(
                    ElementType.U32,
                    IntStream.of(dwords).mapToLong(Integer::toUnsignedLong).toArray())
                .toBytes());
    return this;
  }

  public int[] readLds(int offset, int dwords) {
    byte[] bytes = wave.lds().read(offset, 4 * dwords);
    return IntStream.range(0, dwords).map(i -> (int) ElementType.U32.get(bytes, i)).toArray();
  }

  private Register named(String register) {
    return Register.named(register, lanes());
  }
}
