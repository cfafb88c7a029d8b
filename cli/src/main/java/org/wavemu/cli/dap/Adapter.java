package org.wavemu.cli.dap;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DisassembleArguments;
import org.eclipse.lsp4j.debug.DisassembleResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReadMemoryArguments;
import org.eclipse.lsp4j.debug.ReadMemoryResponse;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsResponse;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.SteppingGranularity;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Stride;

/** Answers an editor's requests, one after another on a thread that also runs the case. */
public final class Adapter implements IDebugProtocolServer {
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final CompletableFuture<IDebugProtocolClient> client = new CompletableFuture<>();
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private final List<Runnable> held = new ArrayList<>();
  private volatile @Nullable Session session;

  private Adapter() {}

  /** Serves one editor until it disconnects, or closes its stream. */
  public static void serve(InputStream in, OutputStream out) {
    var adapter = new Adapter();
    Launcher<IDebugProtocolClient> launcher =
        DSPLauncher.createServerLauncher(
            adapter, in, out, Executors.newCachedThreadPool(), adapter::releasingWork);
    adapter.client.complete(launcher.getRemoteProxy());
    Future<Void> listening = launcher.startListening();
    Thread.ofPlatform().daemon().start(() -> adapter.endWith(listening));
    adapter.over.join();
    adapter.worker.shutdownNow();
  }

  /** Work begins once LSP4J awaits its answer, so that the answer goes out before what follows. */
  private MessageConsumer releasingWork(MessageConsumer consumer) {
    return message -> {
      consumer.consume(message);
      if (message instanceof RequestMessage) {
        held.forEach(worker::execute);
        held.clear();
      }
    };
  }

  private void endWith(Future<Void> listening) {
    try {
      listening.get();
      over.complete(true);
    } catch (InterruptedException | ExecutionException e) {
      over.completeExceptionally(e);
    }
  }

  @Override
  public CompletableFuture<Capabilities> initialize(InitializeRequestArguments arguments) {
    var can = new Capabilities();
    can.setSupportsConfigurationDoneRequest(true);
    can.setSupportsConditionalBreakpoints(true);
    can.setSupportsFunctionBreakpoints(true);
    can.setSupportsInstructionBreakpoints(true);
    can.setSupportsSteppingGranularity(true);
    can.setSupportsStepBack(true);
    can.setSupportsDisassembleRequest(true);
    can.setSupportsReadMemoryRequest(true);
    can.setSupportsEvaluateForHovers(true);
    return CompletableFuture.completedFuture(can);
  }

  @Override
  public CompletableFuture<Void> launch(Map<String, Object> arguments) {
    return answerThen(
        () -> session = new Session(arguments, client.join()), () -> client.join().initialized());
  }

  @Override
  public CompletableFuture<Void> configurationDone(ConfigurationDoneArguments arguments) {
    return answerThen(this::session, () -> session().begin());
  }

  @Override
  public CompletableFuture<SetBreakpointsResponse> setBreakpoints(
      SetBreakpointsArguments arguments) {
    return answer(() -> session().breakpoints().set(arguments));
  }

  @Override
  public CompletableFuture<SetFunctionBreakpointsResponse> setFunctionBreakpoints(
      SetFunctionBreakpointsArguments arguments) {
    return answer(() -> session().breakpoints().set(arguments));
  }

  @Override
  public CompletableFuture<SetInstructionBreakpointsResponse> setInstructionBreakpoints(
      SetInstructionBreakpointsArguments arguments) {
    return answer(() -> session().breakpoints().set(arguments));
  }

  @Override
  public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
      SetExceptionBreakpointsArguments arguments) {
    return answer(SetExceptionBreakpointsResponse::new);
  }

  @Override
  public CompletableFuture<ContinueResponse> continue_(ContinueArguments arguments) {
    var response = new ContinueResponse();
    response.setAllThreadsContinued(true);
    return answerThen(this::session, () -> session().resume()).thenApply(_ -> response);
  }

  @Override
  public CompletableFuture<Void> next(NextArguments arguments) {
    return step(
        arguments.getThreadId(),
        arguments.getGranularity() == SteppingGranularity.INSTRUCTION
            ? Stride.INSTRUCTION_OVER_CALLS
            : Stride.LINE_OVER_CALLS);
  }

  @Override
  public CompletableFuture<Void> stepIn(StepInArguments arguments) {
    return step(
        arguments.getThreadId(),
        arguments.getGranularity() == SteppingGranularity.INSTRUCTION
            ? Stride.INSTRUCTION
            : Stride.LINE);
  }

  @Override
  public CompletableFuture<Void> stepOut(StepOutArguments arguments) {
    return step(arguments.getThreadId(), Stride.RETURN);
  }

  private CompletableFuture<Void> step(int thread, Stride stride) {
    return answerThen(() -> session().select(thread), () -> session().step(stride));
  }

  @Override
  public CompletableFuture<Void> stepBack(StepBackArguments arguments) {
    return answerThen(() -> session().select(arguments.getThreadId()), () -> session().stepBack());
  }

  @Override
  public CompletableFuture<Void> reverseContinue(ReverseContinueArguments arguments) {
    return answerThen(this::session, () -> session().reverse());
  }

  @Override
  public CompletableFuture<Void> pause(PauseArguments arguments) {
    interrupt();
    return CompletableFuture.allOf();
  }

  @Override
  public CompletableFuture<ThreadsResponse> threads() {
    return answer(() -> session().inspector().threads());
  }

  @Override
  public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments arguments) {
    return answer(() -> session().inspector().stackTrace(arguments.getThreadId()));
  }

  @Override
  public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
    return answer(
        () -> session().variables().scopes(session().inspector().wave(arguments.getFrameId())));
  }

  @Override
  public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
    return answer(() -> session().variables().of(arguments.getVariablesReference()));
  }

  @Override
  public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
    return answer(() -> session().evaluate(arguments));
  }

  @Override
  public CompletableFuture<DisassembleResponse> disassemble(DisassembleArguments arguments) {
    return answer(() -> session().inspector().disassemble(arguments));
  }

  @Override
  public CompletableFuture<ReadMemoryResponse> readMemory(ReadMemoryArguments arguments) {
    return answer(() -> session().inspector().readMemory(arguments));
  }

  @Override
  public CompletableFuture<Void> disconnect(DisconnectArguments arguments) {
    interrupt();
    return answerThen(() -> {}, () -> over.complete(true));
  }

  private void interrupt() {
    Session running = session;
    if (running != null) {
      running.interrupt();
    }
  }

  private Session session() {
    Session launched = session;
    if (launched == null) {
      throw new InputException("nothing has been launched");
    }
    return launched;
  }

  private <T> CompletableFuture<T> answer(Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.get();
          } catch (InputException | NumberFormatException e) {
            throw new ResponseErrorException(
                new ResponseError(ResponseErrorCode.InvalidParams, e.getMessage(), null));
          }
        },
        held::add);
  }

  /**
   * Answers after one piece of work, and then does another, whose events must follow the answer.
   */
  private CompletableFuture<Void> answerThen(Runnable before, Runnable after) {
    CompletableFuture<Void> answered =
        answer(
                () -> {
                  before.run();
                  return true;
                })
            .thenRun(() -> {});
    held.add(() -> {
      if (!answered.isCompletedExceptionally()) {
        after.run();
      }
    });
    return answered;
  }
}
