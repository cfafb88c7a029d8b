package org.wavemu.emulator.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.run.Verdict.Status;
import org.wavemu.emulator.timing.Estimate;
import org.wavemu.kernels.cases.Expectations;
import org.wavemu.kernels.cases.Expectations.Contents;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Mismatch;

/** Holds what a case did against what it expects. */
public final class Judge {
  private Judge() {}

  /** Runs all launches of a case, and judges it. */
  public static Verdict run(LoadedCase loaded) {
    requireKnownFault(loaded.spec().expect().fault());
    return judge(loaded, loaded.launchAll());
  }

  /** Judges a case whose launches have ended, with these faults or none. */
  public static Verdict judge(LoadedCase loaded, List<Fault> launchFaults) {
    Expectations expect = loaded.spec().expect();
    List<Fault> faults = new ArrayList<>(launchFaults);
    List<String> mismatches = new ArrayList<>();
    if (faults.isEmpty()) {
      try {
        expect.buffers().forEach(contents -> compare(loaded, contents).ifPresent(mismatches::add));
      } catch (FaultException e) {
        faults.add(e.fault());
      }
      if (expect.stdout() != null) {
        compareText(loaded.printed(), expect.stdout(), "printed ", "expected")
            .ifPresent(mismatches::add);
      }
    }
    List<FaultReport> reports = faults.stream().map(loaded::report).toList();
    String kind = faults.isEmpty() ? null : faults.getFirst().kind().toString();
    if (expect.fault() != null) {
      return expect.fault().equals(kind)
          ? new Verdict(Status.PASS, kind + ", as expected", List.of(), reports)
          : new Verdict(
              Status.FAIL,
              "expected the fault "
                  + expect.fault()
                  + ", but got "
                  + (kind == null ? "none" : kind),
              mismatches,
              reports);
    }
    if (kind != null || !mismatches.isEmpty()) {
      return new Verdict(Status.FAIL, kind == null ? "mismatch" : kind, mismatches, reports);
    }
    Optional<Long> bound = expect.mostCyclesOn(loaded.build().object().target());
    long cycles = loaded.estimate().map(Estimate::cycles).orElse(0L);
    if (bound.isPresent() && cycles > bound.get()) {
      return Verdict.of(
          Status.FAIL,
          String.format(
              Locale.ROOT, "too slow: %,d cycles, and max_cycles is %,d", cycles, bound.get()));
    }
    return Verdict.of(
        Status.PASS, expect.isEmpty() ? "no value was compared, as the case expects nothing" : "");
  }

  private static void requireKnownFault(@Nullable String kind) {
    if (kind == null) {
      return;
    }
    List<String> kinds = Stream.of(FaultKind.values()).map(FaultKind::toString).toList();
    if (!kinds.contains(kind)) {
      throw new InputException(
          "expect.fault: unknown kind '" + kind + "'" + Spelling.hint(kind, kinds));
    }
  }

  private static Optional<String> compare(LoadedCase loaded, Contents contents) {
    Elements expected = contents.values().get();
    Elements actual = loaded.read(contents.buffer());
    try {
      return Mismatch.between(actual.as(contents.type()), expected, contents.tolerance())
          .map(mismatch -> mismatch.describe(contents.buffer()));
    } catch (InputException e) {
      throw new InputException(
          contents.place() + "expect." + contents.buffer() + ": " + e.getMessage(), e);
    }
  }

  /** The first line in which two printed texts differ, if any. */
  static Optional<String> compareText(
      String actual, String expected, String actualLabel, String expectedLabel) {
    if (actual.equals(expected)) {
      return Optional.empty();
    }
    String[] got = actual.split("(?<=\n)", -1);
    String[] wanted = expected.split("(?<=\n)", -1);
    int line = Arrays.mismatch(got, wanted);
    return Optional.of(
        "stdout differs at line %d\n  %s %s\n  %s %s"
            .formatted(
                line + 1, actualLabel, quote(got, line), expectedLabel, quote(wanted, line)));
  }

  private static String quote(String[] lines, int index) {
    return index >= lines.length || lines[index].isEmpty()
        ? "nothing more"
        : '"' + lines[index].replace("\n", "\\n") + '"';
  }
}
