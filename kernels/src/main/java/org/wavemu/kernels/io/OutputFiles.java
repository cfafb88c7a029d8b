package org.wavemu.kernels.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.wavemu.decoder.InputException;

/** Writes files so that Ctrl-C, a full disk or a second writer never leaves half of one. */
public final class OutputFiles {
  private OutputFiles() {}

  /** Produces what a file holds. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] bytes) {
    write(file, out -> out.write(bytes));
  }

  /** Writes beside {@code file}, then renames. Missing directories are made. */
  public static void write(Path file, Content content) {
    try {
      if (Files.isDirectory(file)) {
        throw new InputException(file + ": is a directory");
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else if (Files.exists(file)) {
        stream(file, content, StandardOpenOption.WRITE); // a pipe or device cannot be replaced
      } else {
        replace(file.toAbsolutePath(), content);
      }
    } catch (IOException e) {
      throw InputFiles.failure(file, e);
    }
  }

  private static void replace(Path file, Content content) throws IOException {
    Path draft =
        file.resolveSibling(".wavemu-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Path directory = Objects.requireNonNull(draft.getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    draft.toFile().deleteOnExit();
    try {
      stream(draft, content, StandardOpenOption.CREATE_NEW);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void stream(Path file, Content content, StandardOpenOption how)
      throws IOException {
    try (var out = new BufferedOutputStream(Files.newOutputStream(file, how))) {
      content.writeTo(out);
    }
  }
}
