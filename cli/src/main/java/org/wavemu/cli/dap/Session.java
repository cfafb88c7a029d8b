package org.wavemu.cli.dap;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.wavemu.cli.debug.Commands;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Stop;
import org.wavemu.emulator.debug.Stride;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.run.Builds;
import org.wavemu.emulator.run.Verdict;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.compile.Compiler;

/** One launched case: moves it, and tells the editor where it has stopped. */
final class Session {
  private final IDebugProtocolClient client;
  private final boolean stopOnEntry;
  private final Debugger debugger;
  private final Inspector inspector;
  private final Variables variables;
  private final Breakpoints breakpoints;

  Session(Map<String, Object> launch, IDebugProtocolClient client) {
    if (!(launch.get("program") instanceof String program)) {
      throw new InputException(
          "the launch configuration needs \"program\", the path of a case file");
    }
    var builds =
        new Builds(
            Compiler.installed(),
            launch.get("target") instanceof String target
                ? List.of(Target.named(target))
                : List.of(),
            launch.get("wave") == null ? List.of() : List.of(number(launch, "wave")),
            launch.get("optimization") == null
                ? 2
                : Math.clamp(number(launch, "optimization"), 0, 3),
            List.of());
    Case spec = Case.read(Path.of(program));
    this.client = client;
    this.stopOnEntry = Boolean.TRUE.equals(launch.get("stopOnEntry"));
    this.debugger = new Debugger(spec, builds.build(spec, builds.first(spec)), Options.defaults());
    this.inspector = new Inspector(debugger);
    this.variables = new Variables(debugger);
    this.breakpoints = new Breakpoints(debugger);
  }

  private static int number(Map<String, Object> launch, String key) {
    return (int) Double.parseDouble(String.valueOf(launch.get(key)));
  }

  Inspector inspector() {
    return inspector;
  }

  Variables variables() {
    return variables;
  }

  Breakpoints breakpoints() {
    return breakpoints;
  }

  void begin() {
    report(stopOnEntry ? debugger.restart() : debugger.resume(true));
  }

  void resume() {
    report(debugger.resume(false));
  }

  void select(int thread) {
    debugger.select(WaveChoice.of(inspector.wave(thread)));
  }

  void step(Stride stride) {
    report(
        debugger.wave().status() == Wave.Status.ENDED
            ? new Stop(Stop.Reason.STEP, "the wave has ended", null)
            : debugger.step(stride));
  }

  void stepBack() {
    report(debugger.stepBack());
  }

  void reverse() {
    report(debugger.reverse());
  }

  void interrupt() {
    debugger.interrupt();
  }

  /** What {@code print} would show, as of {@code v1[3]} or {@code /f32 v1}. */
  EvaluateResponse evaluate(EvaluateArguments arguments) {
    if (arguments.getFrameId() != null) {
      select(arguments.getFrameId());
    }
    var response = new EvaluateResponse();
    response.setResult(
        new Commands(debugger)
            .execute("print " + arguments.getExpression())
            .replaceFirst("^\\S+ =\\s", ""));
    return response;
  }

  private void report(Stop stop) {
    variables.forget();
    if (stop.reason() == Stop.Reason.END || debugger.waves().isEmpty()) {
      end();
      return;
    }
    if (stop.reason() == Stop.Reason.FAULT) {
      say(stop.message());
    }
    var event = new StoppedEventArguments();
    event.setReason(
        switch (stop.reason()) {
          case START -> "entry";
          case TRIGGER -> breakpoints.kindOf(stop.trigger());
          case FAULT -> "exception";
          case INTERRUPT -> "pause";
          case STEP, END -> "step";
        });
    event.setText(stop.message().lines().findFirst().orElse(null));
    event.setThreadId(inspector.threadOf(debugger.wave()));
    event.setAllThreadsStopped(true);
    client.stopped(event);
  }

  private void end() {
    Verdict verdict = debugger.verdict();
    say(verdict.status() + " " + verdict.summary() + "\n" + verdict.explanation());
    var exit = new ExitedEventArguments();
    exit.setExitCode(verdict.status() == Verdict.Status.PASS ? 0 : 1);
    client.exited(exit);
    client.terminated(new TerminatedEventArguments());
  }

  private void say(String text) {
    var output = new OutputEventArguments();
    output.setCategory("console");
    output.setOutput(text.strip() + "\n");
    client.output(output);
  }
}
