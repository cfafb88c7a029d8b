package org.wavemu.kernels.object;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.elf.ByteReader;
import org.wavemu.kernels.elf.ElfFile;
import org.wavemu.kernels.elf.SizeLimit;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.object.OffloadBundles.Entry;

/**
 * Finds code objects in a file: a code object itself, an offload bundle, or a host program or
 * library with a {@code .hip_fatbin} section.
 *
 * <p>A target chooses among the entries of a bundle: its own, or else a generic one that covers it.
 * It may be null if there is no choice. A bare code object is returned whatever its target.
 */
public final class CodeObjects {
  private CodeObjects() {}

  /** The code object of a file that has one for each target. */
  public static CodeObject read(Path file, @Nullable Target target) {
    return read(file, target, null);
  }

  /** The code object that holds a kernel. A library has one for each of its source files. */
  public static CodeObject read(Path file, @Nullable Target target, @Nullable String kernel) {
    List<CodeObject> objects = readAll(file, target);
    if (objects.size() == 1) {
      return objects.getFirst();
    }
    List<Map.Entry<Kernel, CodeObject>> kernels = new ArrayList<>();
    for (CodeObject object : objects) {
      object.kernels().forEach(each -> kernels.add(Map.entry(each, object)));
    }
    var lookup = new NameLookup<>("kernel", file.toString(), kernels, each -> each.getKey().name());
    return (kernel == null ? lookup.only() : lookup.one(kernel)).getValue();
  }

  /** All of a file's code objects for one target, of which there is at least one. */
  public static List<CodeObject> readAll(Path file, @Nullable Target target) {
    return readAll(map(file), target);
  }

  /** The same for a file's bytes; {@code origin} names them in errors. */
  public static List<CodeObject> readAll(byte[] bytes, String origin, @Nullable Target target) {
    return readAll(new ByteReader(ByteBuffer.wrap(bytes), origin), target);
  }

  private static List<CodeObject> readAll(ByteReader file, @Nullable Target target) {
    Optional<ByteReader> bundles = bundlesIn(file);
    if (bundles.isEmpty()) {
      return List.of(new CodeObject(new ElfFile(file)));
    }
    Target wanted = target == null ? onlyTarget(bundles.get()) : target;
    List<CodeObject> objects = new ArrayList<>();
    OffloadBundles.forEach(
        bundles.get(),
        entries -> choose(entries, wanted).map(CodeObjects::load).ifPresent(objects::add));
    if (objects.isEmpty()) {
      throw file.error("it has no code for " + wanted + ", only for " + list(bundles.get()));
    }
    return objects;
  }

  /** The known targets that a file has code for. */
  public static List<Target> targetsIn(Path path) {
    ByteReader file = map(path);
    return bundlesIn(file)
        .map(CodeObjects::knownTargets)
        .orElseGet(() -> List.of(new CodeObject(new ElfFile(file)).target()));
  }

  /** The file's bundles, or nothing if it is a bare code object. */
  private static Optional<ByteReader> bundlesIn(ByteReader file) {
    if (OffloadBundles.matches(file)) {
      return Optional.of(file);
    }
    if (!ElfFile.matches(file)) {
      throw file.error("not a code object, an offload bundle, or a host program that holds one");
    }
    var elf = new ElfFile(file);
    if (elf.isAmdgpu()) {
      return Optional.empty();
    }
    return Optional.of(
        elf.section(".hip_fatbin")
            .map(elf::contents)
            .orElseThrow(
                () -> file.error("a host file with no GPU code (no .hip_fatbin section)")));
  }

  private static Optional<Entry> choose(List<Entry> entries, Target wanted) {
    Entry best = null;
    int bestFit = 0;
    for (Entry entry : entries) {
      int fit = targetOf(entry.targetId()).map(built -> fit(built, wanted)).orElse(0);
      if (fit > bestFit) {
        best = entry;
        bestFit = fit;
      }
    }
    return Optional.ofNullable(best);
  }

  private static int fit(Target built, Target wanted) {
    if (!wanted.canRun(built)) {
      return 0;
    }
    return built.equals(wanted) ? 3 : built.isGeneric() ? 1 : 2;
  }

  private static CodeObject load(Entry entry) {
    if (!ElfFile.matches(entry.contents())) {
      throw entry
          .contents()
          .error("its entry for " + entry.targetId() + " is not machine code; link it first");
    }
    // A copy lets go of the other targets' share of a decompressed bundle.
    return CodeObject.parse(entry.contents().toArray(), entry.contents().origin());
  }

  private static Target onlyTarget(ByteReader bundles) {
    List<Target> targets = knownTargets(bundles);
    if (targets.size() != 1) {
      throw bundles.error("choose a target; it has code for " + list(bundles));
    }
    return targets.getFirst();
  }

  private static List<Target> knownTargets(ByteReader bundles) {
    return targetIds(bundles).stream().flatMap(id -> targetOf(id).stream()).toList();
  }

  private static Optional<Target> targetOf(String id) {
    try {
      return Optional.of(Target.named(id));
    } catch (InputException unknown) {
      return Optional.empty();
    }
  }

  private static Set<String> targetIds(ByteReader bundles) {
    Set<String> ids = new LinkedHashSet<>();
    OffloadBundles.forEach(bundles, entries -> entries.forEach(entry -> ids.add(entry.targetId())));
    return ids;
  }

  private static String list(ByteReader bundles) {
    Set<String> ids = targetIds(bundles);
    return ids.isEmpty() ? "the host" : String.join(", ", ids);
  }

  private static ByteReader map(Path file) {
    if (InputFiles.size(file) > SizeLimit.FILE_BYTES) {
      throw new InputException(file + ": larger than the limit of 2 GiB");
    }
    try (FileChannel channel = FileChannel.open(file)) {

      return new ByteReader(
          channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()), file.toString());
    } catch (IOException e) {
      throw InputFiles.failure(file, e);
    }
  }
}
