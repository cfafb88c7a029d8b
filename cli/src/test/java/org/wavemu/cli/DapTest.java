package org.wavemu.cli;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.DisassembleArguments;
import org.eclipse.lsp4j.debug.DisassembledInstruction;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.InstructionBreakpoint;
import org.eclipse.lsp4j.debug.ReadMemoryArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.SteppingGranularity;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.testing.Project;

/** Plays the editor's part against {@code wavemu dap}, over its standard streams. */
class DapTest {
  private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
  private Process process;
  private IDebugProtocolServer server;

  /** Public, as LSP4J calls it by reflection. */
  public final class Editor implements IDebugProtocolClient {
    @Override
    public void initialized() {
      events.add("initialized");
    }

    @Override
    public void stopped(StoppedEventArguments event) {
      events.add(event);
    }

    @Override
    public void exited(ExitedEventArguments event) {
      events.add(event);
    }
  }

  @BeforeEach
  void connect(@TempDir Path home) throws IOException {
    process =
        new ProcessBuilder(OwnProcess.command(home, "dap"))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    var launcher =
        DSPLauncher.createClientLauncher(
            new Editor(), process.getInputStream(), process.getOutputStream());
    var _ = launcher.startListening();
    server = launcher.getRemoteProxy();
    assertThat(server.initialize(new InitializeRequestArguments()).join().getSupportsStepBack())
        .isTrue();
  }

  @AfterEach
  void disconnect() throws InterruptedException {
    try {
      server.disconnect(new DisconnectArguments()).orTimeout(60, SECONDS).join();
      assertThat(process.waitFor(60, SECONDS)).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void breaksStepsBothWaysAndShowsState() throws InterruptedException {
    launch("examples/saxpy.case.toml", true);
    assertThat(breakAtLine(3)).isTrue();
    server.configurationDone(new ConfigurationDoneArguments()).join();
    StackFrame entry = stoppedFor("entry");
    assertThat(server.threads().join().getThreads())
        .extracting(thread -> thread.getName())
        .containsExactly("wave 0:0", "wave 0:1");

    server.continue_(new ContinueArguments()).join();
    StackFrame atLine = stoppedFor("breakpoint");
    assertThat(atLine.getLine()).isEqualTo(3);
    assertThat(Path.of(atLine.getSource().getPath())).hasFileName("saxpy.cl").exists();

    var step = new StepInArguments();
    step.setThreadId(atLine.getId());
    step.setGranularity(SteppingGranularity.INSTRUCTION);
    server.stepIn(step).join();
    DisassembledInstruction[] code = disassemble(atLine, 60);
    assertThat(stoppedFor("step").getInstructionPointerReference()).isEqualTo(code[1].getAddress());
    var back = new StepBackArguments();
    back.setThreadId(atLine.getId());
    server.stepBack(back).join();
    assertThat(stoppedFor("step").getInstructionPointerReference()).isEqualTo(code[0].getAddress());

    var end = new InstructionBreakpoint();
    end.setInstructionReference(
        Stream.of(code)
            .filter(each -> each.getInstruction().equals("s_endpgm"))
            .findFirst()
            .orElseThrow()
            .getAddress());
    var instructions = new SetInstructionBreakpointsArguments();
    instructions.setBreakpoints(new InstructionBreakpoint[] {end});
    server.setInstructionBreakpoints(instructions).join();
    assertThat(breakAtLine(900)).isFalse();
    server.continue_(new ContinueArguments()).join();
    StackFrame last = stoppedFor("instruction breakpoint");
    assertThat(variable(last, 0, "scc").getValue()).matches("0x0000000[01]");
    assertThat(floatAt(variable(last, 2, "y").getMemoryReference(), 4)).isEqualTo(3.5f);

    server.reverseContinue(new ReverseContinueArguments()).join();
    assertThat(stoppedFor("entry").getInstructionPointerReference())
        .isEqualTo(entry.getInstructionPointerReference());
    assertThat(variable(entry, 1, "v0").getValue()).startsWith("{0x00000000, 0x00000001,");
    assertThat(floatAt(variable(entry, 2, "y").getMemoryReference(), 4)).isEqualTo(1f);

    instructions.setBreakpoints(new InstructionBreakpoint[0]);
    server.setInstructionBreakpoints(instructions).join();
    server.continue_(new ContinueArguments()).join();
    assertThat(next(ExitedEventArguments.class).getExitCode()).isZero();
  }

  @Test
  void aBadLaunchIsRefusedAndAFaultIsAnException() throws InterruptedException {
    assertThatThrownBy(() -> server.launch(Map.of("program", "nowhere.case.toml")).join())
        .hasMessageContaining("nowhere.case.toml");

    launch("examples/missing-wait.case.toml", false);
    server.configurationDone(new ConfigurationDoneArguments()).join();

    assertThat(next(StoppedEventArguments.class))
        .matches(stop ->
            stop.getReason().equals("exception") && stop.getText().contains("missing-wait"));
  }

  private void launch(String file, boolean stopOnEntry) throws InterruptedException {
    server
        .launch(Map.of("program", Project.path(file).toString(), "stopOnEntry", stopOnEntry))
        .join();
    assertThat(next(String.class)).isEqualTo("initialized");
  }

  private boolean breakAtLine(int line) {
    var breakpoint = new SourceBreakpoint();
    breakpoint.setLine(line);
    var arguments = new SetBreakpointsArguments();
    arguments.setSource(new Source());
    arguments.getSource().setPath(Project.path("examples/saxpy.cl").toString());
    arguments.setBreakpoints(new SourceBreakpoint[] {breakpoint});
    return server.setBreakpoints(arguments).join().getBreakpoints()[0].isVerified();
  }

  private StackFrame stoppedFor(String reason) throws InterruptedException {
    StoppedEventArguments stop = next(StoppedEventArguments.class);
    assertThat(stop.getReason()).isEqualTo(reason);
    var arguments = new StackTraceArguments();
    arguments.setThreadId(stop.getThreadId());
    return server.stackTrace(arguments).join().getStackFrames()[0];
  }

  private DisassembledInstruction[] disassemble(StackFrame from, int count) {
    var arguments = new DisassembleArguments();
    arguments.setMemoryReference(from.getInstructionPointerReference());
    arguments.setInstructionCount(count);
    return server.disassemble(arguments).join().getInstructions();
  }

  private Variable variable(StackFrame frame, int scope, String name) {
    var scopes = new ScopesArguments();
    scopes.setFrameId(frame.getId());
    var variables = new VariablesArguments();
    variables.setVariablesReference(
        server.scopes(scopes).join().getScopes()[scope].getVariablesReference());
    return Stream.of(server.variables(variables).join().getVariables())
        .filter(each -> each.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private float floatAt(String reference, int offset) {
    var arguments = new ReadMemoryArguments();
    arguments.setMemoryReference(reference);
    arguments.setOffset(offset);
    arguments.setCount(4);
    return ByteBuffer.wrap(
            Base64.getDecoder().decode(server.readMemory(arguments).join().getData()))
        .order(ByteOrder.LITTLE_ENDIAN)
        .getFloat();
  }

  private <T> T next(Class<T> type) throws InterruptedException {
    Object event = events.poll(120, SECONDS);
    assertThat(event).isInstanceOf(type);
    return type.cast(event);
  }
}
