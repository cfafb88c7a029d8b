package org.wavemu.kernels.cases;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.compile.HarmlessFlags;
import org.wavemu.kernels.data.ArrayFiles;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Tolerance;

/** Reads the top level of a case file, its launches and its expectations. */
final class CaseReader {
  private static final List<String> KEYS =
      List.of(
          "source",
          "targets",
          "except",
          "waves",
          "flags",
          "check",
          "steps",
          "buffers",
          "launch",
          "expect",
          "max_cycles");
  private static final List<String> LAUNCH_KEYS =
      List.of("kernel", "global", "local", "grid", "block", "stack", "shared", "args");
  private static final List<String> EXPECT_KEYS =
      List.of("file", "values", "type", "ulp", "rtol", "atol");
  private static final List<String> RESERVED = List.of("stdout", "fault");
  private static final Pattern FAMILY = Pattern.compile("gfx([6-9]|1[0-3])");
  private static final long MOST_WORK_ITEMS = 0xffff_ffffL;

  private static final double MOST_IN_A_GRID = 0x1p40;

  private final Path directory;

  CaseReader(Path directory) {
    this.directory = directory;
  }

  Case read(Node root) {
    root.withKeys(KEYS);
    Map<String, Node> declared = root.get("buffers").map(Node::entries).orElse(Map.of());
    var args = new ArgReader(declared.keySet());
    Map<String, Buffer> buffers = new LinkedHashMap<>();
    declared.forEach(
        (name, node) -> buffers.put(name, new BufferReader(node, directory, args).read()));
    List<CaseLaunch> launches = root.list("launch", node -> launch(node, args));
    if (launches.isEmpty()) {
      throw root.error("the case has no [[launch]]");
    }
    return new Case(
        directory,
        root.require("source").path(directory),
        new Validity(
            root.list("targets", CaseReader::target),
            root.list(
                "except",
                node -> FAMILY.matcher(node.word()).matches() ? node.word() : target(node).name()),
            root.list("waves", CaseReader::waveSize)),
        root.get("flags").map(CaseReader::flags).orElse(List.of()),
        root.get("check").map(CaseReader::isBasic).orElse(false),
        root.get("steps").map(node -> node.integer(1, Long.MAX_VALUE)).orElse(Case.DEFAULT_STEPS),
        Collections.unmodifiableMap(buffers),
        launches,
        root.get("expect")
            .map(node -> expectations(node, buffers))
            .orElse(Expectations.NONE)
            .withMostCycles(root.get("max_cycles").map(CaseReader::bounds).orElse(Map.of())));
  }

  private static Map<String, Long> bounds(Node node) {
    if (!node.isTable()) {
      return Map.of(Expectations.ANY_TARGET, node.integer(1, Long.MAX_VALUE));
    }
    Map<String, Long> bounds = new LinkedHashMap<>();
    node.entries()
        .forEach((name, bound) ->
            bounds.put(
                bound.blame(() -> Target.named(name)).name(), bound.integer(1, Long.MAX_VALUE)));
    return bounds;
  }

  private static Target target(Node node) {
    String name = node.string();
    return node.blame(() -> Target.named(name));
  }

  private static int waveSize(Node node) {
    double size = node.number().doubleValue();
    if (size != 32 && size != 64) {
      throw node.error("a wave has 32 or 64 lanes");
    }
    return (int) size;
  }

  private static List<String> flags(Node node) {
    List<String> flags = node.list(Node::string);
    Optional<String> refused =
        flags.isEmpty() ? Optional.empty() : HarmlessFlags.firstRefused(flags);
    if (refused.isPresent()) {
      throw node.error(
          "a case file may not use '" + refused.get() + "'; if you trust it, pass it with --flag");
    }
    return flags;
  }

  private static boolean isBasic(Node node) {
    return switch (node.word()) {
      case "basic" -> true;
      case "all" -> false;
      default -> throw node.error("expected \"basic\" or \"all\"");
    };
  }

  private static CaseLaunch launch(Node node, ArgReader args) {
    node.withKeys(LAUNCH_KEYS);
    String globalKey = node.oneOf("global", "grid").orElse("global");
    List<Long> global = sizes(node.require(globalKey));
    List<Long> local = sizes(node.require(node.oneOf("local", "block").orElse("local")));
    while (global.size() != local.size()) {
      (global.size() < local.size() ? global : local).add(1L);
    }
    for (int i = 0; i < global.size() && globalKey.equals("grid"); i++) {
      if (global.get(i) > MOST_WORK_ITEMS / local.get(i)) {
        throw node.require("grid")
            .error("a dimension may have at most " + MOST_WORK_ITEMS + " work-items");
      }
      global.set(i, global.get(i) * local.get(i));
    }
    if (global.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b)
        > MOST_IN_A_GRID) {
      throw node.require(globalKey).error("a grid may have at most 2^40 work-items");
    }
    return new CaseLaunch(
        node.place(),
        node.get("kernel").map(Node::string).orElse(null),
        List.copyOf(global),
        List.copyOf(local),
        node.get("stack").map(ArgReader::byteCount).orElse(CaseLaunch.DEFAULT_STACK),
        node.get("shared").map(ArgReader::byteCount).orElse(0),
        node.list("args", args::read));
  }

  private static List<Long> sizes(Node node) {
    List<Long> sizes = node.list(size -> size.integer(1, MOST_WORK_ITEMS));
    if (sizes.isEmpty() || sizes.size() > 3) {
      throw node.error("expected 1 to 3 dimensions");
    }
    return new ArrayList<>(sizes);
  }

  private Expectations expectations(Node node, Map<String, Buffer> buffers) {
    List<String> keys = new ArrayList<>(buffers.keySet());
    keys.addAll(RESERVED);
    List<Expectations.Contents> contents = new ArrayList<>();
    node.withKeys(new LinkedHashSet<>(keys))
        .entries()
        .forEach((name, entry) -> {
          if (!RESERVED.contains(name)) {
            contents.add(contents(name, Objects.requireNonNull(buffers.get(name)), entry));
          }
        });
    return new Expectations(
        contents,
        node.get("stdout").map(text -> text.string().replace("\r\n", "\n")).orElse(null),
        node.get("fault").map(Node::word).orElse(null),
        Map.of());
  }

  private Expectations.Contents contents(String name, Buffer buffer, Node node) {
    node.withKeys(EXPECT_KEYS);
    ElementType type = node.get("type").map(Node::type).orElse(buffer.type());
    var tolerance =
        Tolerance.of(
            node.get("ulp").map(ulp -> ulp.integer(0, Long.MAX_VALUE)).orElse(null),
            node.get("rtol").map(CaseReader::margin).orElse(null),
            node.get("atol").map(CaseReader::margin).orElse(null));
    String form =
        node.oneOf("file", "values").orElseThrow(() -> node.error("give 'file' or 'values'"));
    if (form.equals("values")) {
      Elements values = node.require("values").elements(type);
      return new Expectations.Contents(node.place(), name, type, null, () -> values, tolerance);
    }
    Path file = node.require("file").path(directory);
    return new Expectations.Contents(
        node.place(),
        name,
        type,
        file,
        () -> node.blame(() -> ArrayFiles.open(file, type)),
        tolerance);
  }

  private static double margin(Node node) {
    double margin = node.number().doubleValue();
    if (!(margin >= 0 && Double.isFinite(margin))) {
      throw node.error("expected a finite number, 0 or more");
    }
    return margin;
  }
}
