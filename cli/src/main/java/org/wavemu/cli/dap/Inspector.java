package org.wavemu.cli.dap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.debug.DisassembleArguments;
import org.eclipse.lsp4j.debug.DisassembleResponse;
import org.eclipse.lsp4j.debug.DisassembledInstruction;
import org.eclipse.lsp4j.debug.DisassembledInstructionPresentationHint;
import org.eclipse.lsp4j.debug.ReadMemoryArguments;
import org.eclipse.lsp4j.debug.ReadMemoryResponse;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.debug.Debugger;
import org.wavemu.emulator.debug.Listing;
import org.wavemu.emulator.debug.WaveChoice;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.kernels.dwarf.SourceLine;

/** Shows waves as threads of one frame each, with the same id, and shows code and memory. */
final class Inspector {
  private static final int MOST_AT_ONCE = 1 << 20;

  private final Debugger debugger;
  private final Listing listing;
  private final List<WaveChoice> threads = new ArrayList<>();

  Inspector(Debugger debugger) {
    this.debugger = debugger;
    this.listing = debugger.listing();
  }

  static long address(String reference) {
    return reference.startsWith("0x")
        ? Long.parseUnsignedLong(reference.substring(2), 16)
        : Long.parseLong(reference);
  }

  static String reference(long address) {
    return "0x" + Long.toHexString(address);
  }

  static Source sourceOf(SourceLine line) {
    var source = new Source();
    source.setName(line.fileName());
    source.setPath(Path.of(line.file()).toAbsolutePath().toString());
    return source;
  }

  int threadOf(Wave wave) {
    WaveChoice choice = WaveChoice.of(wave);
    if (!threads.contains(choice)) {
      threads.add(choice);
    }
    return threads.indexOf(choice) + 1;
  }

  Wave wave(int thread) {
    return debugger.waves().stream()
        .filter(wave -> threadOf(wave) == thread)
        .findFirst()
        .orElseThrow(() -> new InputException("thread " + thread + " is not resident"));
  }

  ThreadsResponse threads() {
    var response = new ThreadsResponse();
    response.setThreads(
        debugger.waves().stream()
            .map(this::describe)
            .toArray(org.eclipse.lsp4j.debug.Thread[]::new));
    return response;
  }

  private org.eclipse.lsp4j.debug.Thread describe(Wave wave) {
    var thread = new org.eclipse.lsp4j.debug.Thread();
    thread.setId(threadOf(wave));
    thread.setName("wave " + WaveChoice.of(wave));
    return thread;
  }

  StackTraceResponse stackTrace(int thread) {
    int pc = wave(thread).pc();
    var frame = new StackFrame();
    frame.setId(thread);
    frame.setName(listing.placeOf(pc));
    frame.setInstructionPointerReference(reference(pc));
    listing
        .lineAt(pc)
        .ifPresent(line -> {
          frame.setSource(sourceOf(line));
          frame.setLine(line.line());
          frame.setColumn(Math.max(1, line.column()));
        });
    var response = new StackTraceResponse();
    response.setStackFrames(new StackFrame[] {frame});
    response.setTotalFrames(1);
    return response;
  }

  /** The protocol wants the full count, so what lies outside the code is marked as invalid. */
  DisassembleResponse disassemble(DisassembleArguments arguments) {
    int pc =
        (int) address(arguments.getMemoryReference())
            + Objects.requireNonNullElse(arguments.getOffset(), 0);
    int first = Objects.requireNonNullElse(arguments.getInstructionOffset(), 0);
    var response = new DisassembleResponse();
    response.setInstructions(
        IntStream.range(0, Math.min(arguments.getInstructionCount(), MOST_AT_ONCE))
            .mapToObj(i ->
                listing
                    .neighbour(pc, first + i)
                    .map(this::disassemble)
                    .orElseGet(Inspector::invalid))
            .toArray(DisassembledInstruction[]::new));
    return response;
  }

  private DisassembledInstruction disassemble(int pc) {
    var instruction = new DisassembledInstruction();
    instruction.setAddress(reference(pc));
    instruction.setInstruction(listing.textAt(pc));
    listing
        .lineAt(pc)
        .ifPresent(line -> {
          instruction.setLocation(sourceOf(line));
          instruction.setLine(line.line());
        });
    return instruction;
  }

  private static DisassembledInstruction invalid() {
    var instruction = new DisassembledInstruction();
    instruction.setAddress("-1");
    instruction.setInstruction("");
    instruction.setPresentationHint(DisassembledInstructionPresentationHint.INVALID);
    return instruction;
  }

  /** An address that is a pc reads the program. */
  ReadMemoryResponse readMemory(ReadMemoryArguments arguments) {
    long address =
        address(arguments.getMemoryReference())
            + Objects.requireNonNullElse(arguments.getOffset(), 0);
    var image = debugger.loaded().program().image();
    int count = Math.clamp(arguments.getCount(), 0, MOST_AT_ONCE);
    byte[] bytes =
        debugger.read(
            address >= 0 && address < image.size() ? image.address() + address : address, count);
    var response = new ReadMemoryResponse();
    response.setAddress(reference(address));
    response.setData(Base64.getEncoder().encodeToString(bytes));
    response.setUnreadableBytes(count - bytes.length);
    return response;
  }
}
