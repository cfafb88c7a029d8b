package org.wavemu.cli.dap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.InstructionBreakpoint;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Condition;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Listing;
import org.wavemu.emulator.debug.Trigger;
import org.wavemu.emulator.debug.WaveChoice;

/** The editor's breakpoints. It sends each set whole: a file's, the labels', the instructions'. */
final class Breakpoints {
  private static final String OF_FUNCTIONS = "function breakpoint";
  private static final String OF_INSTRUCTIONS = "instruction breakpoint";

  private final Debugger debugger;
  private final Listing listing;
  private final Map<String, List<Trigger>> sets = new HashMap<>();

  private record Wanted(Supplier<Set<Integer>> pcs, @Nullable String condition) {}

  Breakpoints(Debugger debugger) {
    this.debugger = debugger;
    this.listing = debugger.listing();
  }

  SetBreakpointsResponse set(SetBreakpointsArguments arguments) {
    String file = Objects.requireNonNullElse(arguments.getSource().getPath(), "");
    // A line table may give a path from the machine that compiled it.
    String name = String.valueOf(Path.of(file).getFileName());
    SourceBreakpoint[] all =
        Objects.requireNonNullElse(arguments.getBreakpoints(), new SourceBreakpoint[0]);
    var response = new SetBreakpointsResponse();
    response.setBreakpoints(
        replace(
            file,
            Stream.of(all)
                .map(one ->
                    new Wanted(() -> listing.atLine(name, one.getLine()), one.getCondition()))));
    return response;
  }

  SetFunctionBreakpointsResponse set(SetFunctionBreakpointsArguments arguments) {
    var response = new SetFunctionBreakpointsResponse();
    response.setBreakpoints(
        replace(
            OF_FUNCTIONS,
            Stream.of(arguments.getBreakpoints())
                .map(
                    one -> new Wanted(() -> debugger.resolve(one.getName()), one.getCondition()))));
    return response;
  }

  SetInstructionBreakpointsResponse set(SetInstructionBreakpointsArguments arguments) {
    var response = new SetInstructionBreakpointsResponse();
    response.setBreakpoints(
        replace(
            OF_INSTRUCTIONS,
            Stream.of(arguments.getBreakpoints())
                .map(one -> new Wanted(() -> resolve(one), one.getCondition()))));
    return response;
  }

  private Set<Integer> resolve(InstructionBreakpoint one) {
    return debugger.resolve(
        Inspector.reference(
            Inspector.address(one.getInstructionReference())
                + Objects.requireNonNullElse(one.getOffset(), 0)));
  }

  /** The protocol's reason for a stop at a trigger. */
  String kindOf(@Nullable Trigger trigger) {
    return Stream.of(OF_FUNCTIONS, OF_INSTRUCTIONS)
        .filter(set -> sets.containsKey(set) && sets.get(set).contains(trigger))
        .findFirst()
        .orElse("breakpoint");
  }

  private Breakpoint[] replace(String name, Stream<Wanted> wanted) {
    List<Trigger> set = sets.computeIfAbsent(name, _ -> new ArrayList<>());
    debugger.triggers().removeAll(set);
    set.clear();
    Breakpoint[] answers = wanted.map(one -> place(one, set)).toArray(Breakpoint[]::new);
    debugger.triggers().addAll(set);
    return answers;
  }

  private Breakpoint place(Wanted wanted, List<Trigger> set) {
    var answer = new Breakpoint();
    try {
      Set<Integer> pcs = wanted.pcs().get();
      String condition = Objects.requireNonNullElse(wanted.condition(), "");
      set.add(
          new Trigger.Breakpoint(
              pcs,
              WaveChoice.ALL,
              condition.isBlank() ? _ -> true : Condition.parse(condition, debugger.waveSize())));
      int first = pcs.iterator().next();
      answer.setVerified(true);
      answer.setInstructionReference(Inspector.reference(first));
      listing.lineAt(first).ifPresent(line -> answer.setLine(line.line()));
    } catch (InputException e) {
      answer.setMessage(e.getMessage());
    }
    return answer;
  }
}
