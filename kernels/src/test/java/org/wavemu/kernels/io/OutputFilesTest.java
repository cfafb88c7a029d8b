package org.wavemu.kernels.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wavemu.decoder.InputException;

class OutputFilesTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheOldFileAndNoDraft() {
    Path file = folder.resolve("report");
    OutputFiles.write(file, "old");

    assertThatThrownBy(() ->
            OutputFiles.write(
                file,
                out -> {
                  out.write(new byte[100_000]);
                  throw new IOException("No space left on device");
                }))
        .isInstanceOf(InputException.class)
        .hasMessage(file + ": No space left on device");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsOnly("report");
  }

  @Test
  void ofManyWritersOneWinsWhole() throws IOException {
    Path file = folder.resolve("report");

    IntStream.range(0, 10)
        .parallel()
        .forEach(i -> OutputFiles.write(file, Integer.toString(i).repeat(100_000)));

    assertThat(Files.readString(file).chars().distinct()).hasSize(1);
    assertThat(file).hasSize(100_000);
  }

  @Test
  void aLinkIsWrittenThrough() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");

    OutputFiles.write(Files.createSymbolicLink(folder.resolve("link"), real), "new");

    assertThat(real).hasContent("new");
  }
}
