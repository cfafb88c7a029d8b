package org.wavemu.emulator;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.dispatch.Blocks;
import org.wavemu.emulator.dispatch.InitialFrame;
import org.wavemu.emulator.step.LoneWave;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.Allocation;

/** One wave that runs a few instructions: set registers, {@link #run}, and read them. */
public final class TestWave {
  private final LoneWave lone;
  private final Layout layout;
  private final InitialFrame initial;
  private final int end;

  public TestWave(Target target, int lanes, Options options, byte[] instructions) {
    lone = new LoneWave(target, lanes, options, instructions, 4096);
    layout = lone.blocks().code().layout();
    initial = lone.initial();
    end = instructions.length;
  }

  /** With no checks, so the text needs no waits. Lines hold one instruction each, and no labels. */
  public static TestWave of(String target, int lanes, String text) {
    return of(target, lanes, Options.defaults().withChecks(Options.Checks.NONE), text);
  }

  public static TestWave of(String target, int lanes, Options options, String text) {
    var assembler = new InstructionAssembler(Target.named(target), lanes);
    var bytes = new ByteArrayOutputStream();
    text.lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> bytes.writeBytes(assembler.assemble(line.strip())));
    return new TestWave(Target.named(target), lanes, options, bytes.toByteArray());
  }

  /** Sets a scalar register, numbered as in {@link ScalarRegisters} and {@link Layout}. */
  public TestWave sgpr(int register, int value) {
    initial.set(register, value);
    return this;
  }

  public TestWave sgprPair(int register, long value) {
    initial.setPair(register, value);
    return this;
  }

  public TestWave exec(long mask) {
    return sgprPair(ScalarRegisters.EXEC_LO, mask);
  }

  /** Sets a vector register. {@code a0} is number 256. */
  public TestWave vgpr(int register, IntUnaryOperator valueOfLane) {
    initial.setRow(layout.row(register), layout.lanes(), valueOfLane);
    return this;
  }

  /** A buffer with these words. */
  public Allocation buffer(int... words) {
    Allocation buffer = wave().group().memory().allocate("buffer", 4L * words.length);
    System.arraycopy(words, 0, buffer.words(), 0, words.length);
    return buffer;
  }

  public int[] lds() {
    return wave().lds().words();
  }

  /** Runs to the end of the text, or to {@code s_endpgm}. A fault is thrown. */
  public TestWave run() {
    return run(lone.blocks());
  }

  /** The same, one instruction at a time. */
  public TestWave runInSteps() {
    return run(lone.blocks().singleSteps());
  }

  private TestWave run(Blocks chosen) {
    Wave wave = wave();
    lone.begin();
    while (wave.pc() != end && wave.status() != Wave.Status.ENDED) {
      chosen.next(wave).run(wave);
    }
    return this;
  }

  public Wave wave() {
    return lone.wave();
  }

  public int sgpr(int register) {
    return wave().frame()[register];
  }

  public long sgprPair(int register) {
    return wave().pair(register, register + 1);
  }

  /** For each lane, the bits of a vector register that nothing wrote. It needs all checks. */
  public int[] undefinedBits(int register) {
    int row = layout.shadow(layout.row(register));
    return Arrays.copyOfRange(wave().frame(), row, row + layout.lanes());
  }

  public int[] vgpr(int register) {
    return Arrays.copyOfRange(wave().frame(), layout.row(register), layout.row(register + 1));
  }
}
