package org.wavemu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.testing.Installed;
import org.wavemu.testing.Project;

/** Types at the debugger through a pseudo-terminal, which util-linux's {@code script} provides. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TerminalDebuggerTest {
  private static final String PROMPT = "(wavemu) ";

  @TempDir Path home;
  private Process process;

  @AfterEach
  void endTheProcess() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  @Test
  void completesRepeatsAndRemembersCommands() throws IOException, InterruptedException {
    start(Project.path("examples/saxpy.case.toml"));

    type("break sax\t\r", "Breakpoint 1 at 0x");
    type("conti\t\r", "wave 0:1 in saxpy at");
    type("stepi\r", "in saxpy+4 ");
    type("\r", "in saxpy+12 ");
    type("print/d v0[3]\r", "v0[3] = 35");
    type("prnt v0\r", "did you mean");
    type("\033OA\033OA\r", "v0[3] = 35");
    type("blame y[5]\r", "written by lane 5");
    send("\004");

    assertThat(process.waitFor()).isZero();
    assertThat(home.resolve(".wavemu_history")).content().contains("blame y[5]");
  }

  @Test
  void controlCStopsARunAndNotTheDebugger() throws IOException, InterruptedException {
    Files.writeString(
        home.resolve("k.s"),
        """
        k: s_branch k
        .amdhsa_kernel k
        .amdhsa_next_free_vgpr 1
        .amdhsa_next_free_sgpr 1
        .end_amdhsa_kernel
        """);
    start(
        Files.writeString(
            home.resolve("k.toml"),
            "source = \"k.s\"\nsteps = 1e15\n[[launch]]\nglobal = [1]\nlocal = [1]\n"));

    send("continue\r");
    await("continue");
    // Until the run has begun, Ctrl-C only clears the line.
    var interrupter = Thread.ofVirtual().start(this::keepInterrupting);
    await("Interrupted");
    interrupter.interrupt();
    interrupter.join();

    assertThat(process.isAlive()).isTrue();
  }

  private void keepInterrupting() {
    try {
      while (true) {
        Thread.sleep(500);
        send("\003");
      }
    } catch (InterruptedException | IOException _) {
      // The test has seen what it waited for.
    }
  }

  private void start(Path file) throws IOException {
    String command =
        OwnProcess.command(home, "debug", file.toString()).stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" ", "stty cols 120 rows 40; exec ", ""));
    var builder =
        new ProcessBuilder(Installed.program("script").toString(), "-qec", command, "/dev/null");
    builder.environment().put("TERM", "vt100");
    process = builder.redirectErrorStream(true).start();
    await(PROMPT);
  }

  private void type(String keys, String expected) throws IOException {
    send(keys);
    await(expected);
    await(PROMPT);
  }

  private void send(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  private void await(String expected) throws IOException {
    var screen = new StringBuilder();
    while (screen.indexOf(expected) < 0) {
      int next = process.getInputStream().read();
      assertThat(next).as("waiting for '%s' after:%n%s", expected, screen).isNotNegative();
      screen.append((char) next);
    }
  }
}
