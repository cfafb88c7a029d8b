package org.wavemu.kernels.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.wavemu.decoder.InputException;

/** Reads files that users name, and turns every failure into a message. */
public final class InputFiles {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private InputFiles() {}

  /** The whole of a file that may hold at most {@code limit} bytes. */
  public static byte[] read(Path file, int limit) {
    long size = size(file);
    if (size > limit) {
      throw new InputException(file + ": " + size + " bytes is more than the limit of " + limit);
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Text in UTF-8, or in UTF-16 after a byte-order mark, as Windows tools save it. */
  public static String readText(Path file, int limit) {
    byte[] bytes = read(file, limit);
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    var text =
        new String(bytes, mark == 0xfffe || mark == 0xfeff ? StandardCharsets.UTF_16 : UTF_8);
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  /** The size of a regular file. Devices and pipes are refused, as they may never end. */
  public static long size(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new InputException(
            file + (attributes.isDirectory() ? ": is a directory" : ": is not a regular file"));
      }
      return attributes.size();
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** A failure to read or write, worded as a Unix tool would. */
  public static InputException failure(Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or directory";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return new InputException(file + ": " + reason, cause);
  }
}
