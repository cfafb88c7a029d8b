package org.wavemu.kernels.compile;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.io.OutputFiles;

/**
 * Code objects by the hash of what made them. An entry lists the files that were included, with
 * their hashes, and holds only while they stay the same. A damaged or unwritable cache is a miss.
 */
final class CompileCache {
  private final Path root;

  CompileCache(Path root) {
    this.root = root;
  }

  static CompileCache in(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    String caches = environment.getOrDefault("XDG_CACHE_HOME", home + "/.cache");
    return new CompileCache(
        Path.of(environment.getOrDefault("WAVEMU_CACHE", caches + "/wavemu"), "objects"));
  }

  static String hash(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  byte @Nullable [] get(String key, Path directory) {
    try (var in =
        new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(root.resolve(key))))) {
      for (int includes = in.readInt(); includes > 0; includes--) {
        if (!hash(Files.readAllBytes(directory.resolve(in.readUTF()))).equals(in.readUTF())) {
          return null;
        }
      }
      String hash = in.readUTF();
      byte[] codeObject = in.readAllBytes();
      return hash(codeObject).equals(hash) ? codeObject : null;
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  void put(String key, Path directory, List<String> includes, byte[] codeObject) {
    try {
      OutputFiles.write(
          root.resolve(key),
          stream -> {
            var out = new DataOutputStream(stream);
            out.writeInt(includes.size());
            for (String include : includes) {
              out.writeUTF(include);
              out.writeUTF(hash(Files.readAllBytes(directory.resolve(include))));
            }
            out.writeUTF(hash(codeObject));
            out.write(codeObject);
          });
    } catch (InputException _) {
      // The next run compiles again.
    }
  }
}
