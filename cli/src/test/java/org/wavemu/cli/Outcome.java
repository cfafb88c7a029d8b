package org.wavemu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What one command did. */
record Outcome(int status, String out, String err) {
  /**
   * Runs wavemu in this process. A string is split at spaces, and anything else is one argument.
   */
  static Outcome of(Object... words) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] args =
        Stream.of(words)
            .flatMap(word ->
                word instanceof String text
                    ? Stream.of(text.split(" ", -1))
                    : Stream.of(word.toString()))
            .toArray(String[]::new);
    int status = Main.execute(new PrintWriter(out), new PrintWriter(err), args);
    return new Outcome(status, out.toString(), err.toString());
  }

  Outcome expecting(int wanted) {
    assertThat(status).as("the status after%n%s%s", out, err).isEqualTo(wanted);
    return this;
  }
}
