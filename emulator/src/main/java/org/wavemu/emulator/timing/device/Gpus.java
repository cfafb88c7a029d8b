package org.wavemu.emulator.timing.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.io.InputFiles;

/** The descriptions that come with wavemu, and users' own. */
public final class Gpus {
  private static final int LARGEST_FILE = 1 << 16;

  /** Each device, with the targets and families whose default it is. */
  private static final Map<String, List<String>> INDEX = readIndex();

  private static final Map<String, Gpu> LOADED = new ConcurrentHashMap<>();

  private Gpus() {}

  /** The names of the built-in devices. */
  public static List<String> names() {
    return List.copyOf(INDEX.keySet());
  }

  /** The targets and families for which a built-in device is the default. */
  public static List<String> defaultFor(String name) {
    return INDEX.getOrDefault(name, List.of());
  }

  /** The device that a target is timed on, unless the user names another. */
  public static Gpu forTarget(Target target) {
    return builtIn(
        Stream.of(target.name(), target.family())
            .flatMap(key -> names().stream().filter(name -> defaultFor(name).contains(key)))
            .findFirst()
            .orElseThrow());
  }

  /** A built-in device, in any spelling such as {@code RX 7900 XTX}, or else the one in a file. */
  public static Gpu find(String nameOrFile) {
    if (!INDEX.containsKey(key(nameOrFile)) && nameOrFile.matches("(?s).*[./\\\\].*")) {
      Path file = Path.of(nameOrFile);
      return new DescriptionReader(nameOrFile, Gpus::builtIn)
          .read(InputFiles.readText(file, LARGEST_FILE));
    }
    return builtIn(nameOrFile);
  }

  private static Gpu builtIn(String name) {
    String key = key(name);
    if (!INDEX.containsKey(key)) {
      throw new InputException(
          "unknown device '%s'%s; 'wavemu devices' lists them, and a file's path has a dot or slash"
              .formatted(name, Spelling.hint(key, names())));
    }
    return LOADED.computeIfAbsent(key, Gpus::load);
  }

  private static Gpu load(String key) {
    return new DescriptionReader(key, Gpus::load).read(resource(key));
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
  }

  private static Map<String, List<String>> readIndex() {
    Map<String, List<String>> index = new LinkedHashMap<>();
    for (String line : resource("index").lines().toList()) {
      List<String> words = DescriptionReader.words(line);
      if (!words.isEmpty()) {
        index.put(words.getFirst(), words.subList(1, words.size()));
      }
    }
    return index;
  }

  private static String resource(String name) {
    try (InputStream in = Gpus.class.getResourceAsStream(name + ".txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
