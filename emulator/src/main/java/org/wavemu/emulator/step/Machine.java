package org.wavemu.emulator.step;

import java.nio.file.Path;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.timing.WaveClock;
import org.wavemu.emulator.timing.device.Gpus;
import org.wavemu.kernels.assembly.Assembler;
import org.wavemu.kernels.assembly.Assembly;
import org.wavemu.kernels.compile.BuildOptions;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;

/**
 * A target in one wave size, and where the Java API begins.
 *
 * {@snippet :
 * SteppedWave wave = Machine.of("gfx1100").wave("v_add_nc_u32 v2, v0, 1").vgpr(0, lane -> lane);
 * wave.step();
 * int[] sums = wave.vgpr(2);
 * }
 */
public record Machine(Target target, int waveSize, Options options) {
  public Machine {
    if (!target.waveSizes().contains(waveSize)) {
      throw new InputException(target + " has no wave" + waveSize);
    }
  }

  /** A target in the wave size that compilers choose for it, with all checks. */
  public static Machine of(String target) {
    return of(target, Target.named(target).defaultWaveSize());
  }

  public static Machine of(String target, int waveSize) {
    return new Machine(Target.named(target), waveSize, Options.defaults());
  }

  public Machine with(Options.Checks checks) {
    return new Machine(target, waveSize, options.withChecks(checks));
  }

  /**
   * A wave at the start of some assembly text, which needs no descriptor and no {@code s_endpgm}.
   * All its lanes are active, MODE is what clang asks for, and other registers are undefined.
   */
  public SteppedWave wave(String assembly) {
    Assembly assembled = new Assembler(target, waveSize).assemble(assembly);
    var writes = new Writes();
    var lone = new LoneWave(target, waveSize, stepping(options, writes), assembled.code());
    lone.begin();
    return new SteppedWave(
        lone.wave(),
        assembled.labels(),
        assembled.code().length,
        () -> Stepper.step(lone.wave(), lone.blocks().singleSteps().next(lone.wave()), writes));
  }

  /** A kernel of a source file, which is compiled for this machine, or of a code object. */
  public KernelLaunch kernel(Path file, String name) {
    CodeObject object =
        Language.of(file).isPresent()
            ? Compiler.installed().build(file, BuildOptions.of(target).withWaveSize(waveSize))
            : CodeObjects.read(file, target, name);
    return new KernelLaunch(object, name, options);
  }

  /** Options under which a wave can tell what it stored and how many cycles it has taken. */
  static Options stepping(Options options, Writes writes) {
    return options
        .withMonitor(_ -> writes)
        .withMonitor(code -> new WaveClock(Gpus.forTarget(code.target()), code));
  }

  @Override
  public String toString() {
    return target + " wave" + waveSize;
  }
}
