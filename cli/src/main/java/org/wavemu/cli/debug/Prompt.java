package org.wavemu.cli.debug;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads commands from the terminal, with editing, history and completion. */
public final class Prompt {
  private Prompt() {}

  /**
   * Passes lines on until the user quits. An empty line repeats the last, and Ctrl-C stops a run.
   */
  public static void converse(Commands commands, Path history, Consumer<String> execute)
      throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().dumb(true).build()) {
      terminal.handle(Terminal.Signal.INT, _ -> commands.interrupt());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .variable(LineReader.HISTORY_FILE, history)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .completer((_, line, found) ->
                  (line.wordIndex() == 0 ? commands.names() : commands.words())
                      .forEach(word -> found.add(new Candidate(word))))
              .build();
      String last = "";
      while (!commands.hasQuit()) {
        try {
          String line = reader.readLine("(wavemu) ");
          last = line.isBlank() ? last : line;
          execute.accept(last);
        } catch (UserInterruptException _) {
          last = "";
        } catch (EndOfFileException _) {
          return;
        }
      }
    }
  }
}
