package org.wavemu.emulator.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Trait;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lowering.Lowered;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.run.Build;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.emulator.run.Variant;
import org.wavemu.emulator.wave.Code;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.emulator.wave.Step;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.BuildOptions;
import org.wavemu.kernels.compile.Compiler;
import org.wavemu.kernels.compile.Language;
import org.wavemu.kernels.object.CodeObject;
import org.wavemu.kernels.object.CodeObjects;

/** One build of a case, whose mutants are run. */
final class Subject {
  private static final Options OPTIONS = Options.defaults().withThreads(1);

  private final Case spec;
  private final String name;
  private final Target target;
  private final byte[] file;
  private final CodeObject object;
  private final byte[] image;
  private final Code code;

  /** Where address 0 of the code would be in the file. */
  private final int base;

  Subject(Case spec, Variant variant, int optimization) throws IOException {
    this.spec = spec;
    this.name = spec.directory().getFileName() + " " + variant + " -O" + optimization;
    this.target = variant.target();
    var options =
        new BuildOptions(target, variant.waveSize(), optimization, spec.flags(), spec.directory());
    this.file =
        Language.of(spec.source()).isPresent()
            ? Compiler.installed().compile(spec.source(), options)
            : Files.readAllBytes(spec.source());
    this.object = read(file);
    this.image = object.imageAt(0);
    this.code = codeOf(image, variant.waveSize());
    int start = (int) object.codeStart();
    String text = new String(image, start, (int) object.codeEnd() - start, ISO_8859_1);
    this.base = new String(file, ISO_8859_1).indexOf(text) - start;
  }

  /** Runs the case as it is, which must raise no fault, and lists the mutants of what it ran. */
  List<Mutant> mutants() {
    var executed = new TreeSet<Integer>();
    var recorder =
        new Monitor() {
          @Override
          public Step beforeBlock(List<Lowered> instructions) {
            instructions.forEach(instruction -> executed.add(instruction.pc()));
            return null;
          }
        };
    assertThat(run(file, OPTIONS.withMonitor(_ -> recorder))).as(toString()).isEmpty();
    Set<Integer> branchTargets =
        executed.stream()
            .filter(pc -> code.instructionAt(pc).isRelativeBranch())
            .map(pc -> pc + code.instructionAt(pc).branchDistance())
            .collect(Collectors.toSet());
    return executed.stream()
        .flatMap(pc -> Mutant.at(code, ByteBuffer.wrap(image), pc).stream())
        .filter(mutant -> !mutant.movesNext() || !branchTargets.contains(mutant.pc() + 4))
        .toList();
  }

  Survival fate(Mutant mutant) {
    byte[] mutated = mutant.applyTo(file, base);
    List<Fault> faults = run(mutated, OPTIONS);
    if (faults.isEmpty()) {
      return reasonFor(mutant, mutated);
    }
    assertThat(faults.getFirst().kind())
        .as(describe(mutant))
        .isIn(FaultKind.MISSING_WAIT, FaultKind.HAZARD, FaultKind.RACE, FaultKind.UNINITIALIZED);
    return Survival.CAUGHT;
  }

  private Survival reasonFor(Mutant mutant, byte[] mutated) {
    if (mutant.kind() == Mutant.Kind.WAIT || mutant.kind() == Mutant.Kind.BARRIER) {
      Map<Integer, Survival> findings = secondOpinion(mutant.kind(), mutated);
      findings.entrySet().removeAll(secondOpinion(mutant.kind(), file).entrySet());
      if (!findings.isEmpty() || mutant.kind() == Mutant.Kind.BARRIER) {
        return findings.values().stream().reduce(Survival.NOTHING_DEPENDS, Survival::graver);
      }
    }
    int entry = entryOf(mutant);
    var paths = new Paths(target, code.layout().lanes(), mutant.applyTo(image, 0));
    if (!paths.suspicions(entry, (int) object.endOfCodeAt(entry)).isEmpty()) {
      return Survival.PATH_NOT_TAKEN;
    } else if (mutant.kind() == Mutant.Kind.WAIT) {
      return Survival.NOTHING_DEPENDS;
    }
    List<Operation> function = function(mutant);
    boolean jumps = function.stream().anyMatch(operation -> operation.is(Trait.JUMP));
    return Excuses.of(target, function, indexOf(mutant, function), jumps);
  }

  private Map<Integer, Survival> secondOpinion(Mutant.Kind kind, byte[] bytes) {
    var findings = new HashMap<Integer, Survival>();
    Options plain = OPTIONS.withChecks(Options.Checks.NONE).withTier(Tier.INTERPRETED);
    run(
        bytes,
        plain.withMonitor(kernel ->
            kind == Mutant.Kind.WAIT
                ? new PlainScoreboard(kernel, findings)
                : new PlainRaces(findings)));
    return findings;
  }

  /** The instructions around a mutant, and what it makes of the first that it changes. */
  String describe(Mutant mutant) {
    List<Operation> function = function(mutant);
    int index = indexOf(mutant, function);
    var lines = new ArrayList<String>();
    for (int i = Math.max(0, index - 3); i < Math.min(function.size(), index + 3); i++) {
      lines.add(code.textAt(function.get(i).pc()));
      if (i == index) {
        lines.add(
            "BECOMES "
                + codeOf(mutant.applyTo(image, 0), code.layout().lanes()).textAt(mutant.pc()));
      }
    }
    return "%s at 0x%x: %s".formatted(this, mutant.pc(), String.join("; ", lines));
  }

  private int entryOf(Mutant mutant) {
    return (int) object.functionAt(mutant.pc()).orElseThrow().address();
  }

  private List<Operation> function(Mutant mutant) {
    var operations = new ArrayList<Operation>();
    long end = object.endOfCodeAt(entryOf(mutant));
    for (int pc = entryOf(mutant); pc < end && code.instructionAt(pc) != null; ) {
      operations.add(Paths.operationAt(code, pc));
      pc += operations.getLast().instruction().size();
    }
    return operations;
  }

  private static int indexOf(Mutant mutant, List<Operation> function) {
    return function.stream().map(Operation::pc).toList().indexOf(mutant.pc());
  }

  @Override
  public String toString() {
    return name;
  }

  private List<Fault> run(byte[] bytes, Options options) {
    return new LoadedCase(spec, new Build(read(bytes), spec.directory()), options).launchAll();
  }

  private CodeObject read(byte[] bytes) {
    return CodeObjects.readAll(bytes, "mutant", target).getFirst();
  }

  private Code codeOf(byte[] bytes, int lanes) {
    return new Code("mutant", target, new Layout(lanes, 0, 0, 0, false), bytes, 0);
  }
}
