package org.wavemu.kernels.cases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.object.Argument;
import org.wavemu.kernels.object.Kernel;
import org.wavemu.kernels.object.KernelMetadata;

/** Writes a case from a kernel's metadata. It runs as it stands, but its sizes are guesses. */
public final class StartingCase {
  private static final int WORK_ITEMS = 1024;
  private static final int GROUP_SIZE = 64;

  private final Kernel kernel;
  private final String stem;
  private final StringBuilder buffers = new StringBuilder();
  private final StringBuilder expect = new StringBuilder();

  private StartingCase(Kernel kernel, String stem) {
    this.kernel = kernel;
    this.stem = stem;
  }

  /**
   * The text of the case.
   *
   * @param source the path of the program from the case's directory
   * @param stem how the names of the expected files start
   */
  public static String of(Kernel kernel, String source, List<String> flags, String stem) {
    KernelMetadata metadata =
        kernel
            .metadata()
            .orElseThrow(() ->
                new InputException(
                    "kernel '" + kernel.demangledName() + "' has no metadata to start from"));
    var text = new StartingCase(kernel, stem);
    var args = new StringBuilder();
    for (int i = 0; i < metadata.explicitArguments().size(); i++) {
      Argument parameter = metadata.explicitArguments().get(i);
      String about =
          Toml.tomlEscape(ParameterTypes.typeName(kernel, i) + " " + parameter.name())
              .toString()
              .strip();
      args.append("  ")
          .append(text.argument(i, parameter))
          .append(about.isEmpty() ? ",\n" : ",  # " + about + "\n");
    }
    List<Integer> local =
        metadata.requiredWorkGroupSize().isEmpty()
            ? List.of(Math.clamp(metadata.maxWorkGroupSize(), 1, GROUP_SIZE))
            : metadata.requiredWorkGroupSize();
    List<Integer> global = new ArrayList<>(local);
    global.set(
        0,
        local.getFirst()
            * Math.max(1, WORK_ITEMS / Math.max(1, local.stream().reduce(1, (a, b) -> a * b))));
    return """
    # The sizes and values are guesses. Correct them, then have `wavemu record` write the expected files.
    source = %s
    %s
    [buffers]
    %s
    [[launch]]
    kernel = %s
    global = %s
    local = %s
    args = [
    %s]

    [expect]
    %s\
    """
        .formatted(
            quote(source),
            flags.isEmpty()
                ? ""
                : "flags = " + flags.stream().map(StartingCase::quote).toList() + "\n",
            text.buffers,
            quote(kernel.name()),
            global,
            local,
            args,
            text.expect);
  }

  /** A string as TOML writes it. */
  public static String quote(String text) {
    return '"' + Toml.tomlEscape(text).toString() + '"';
  }

  private String argument(int index, Argument parameter) {
    Optional<ElementType> element = ParameterTypes.element(kernel, index);
    if (parameter.isBuffer()) {
      return quote(buffer(index, parameter, element.orElse(ElementType.U32)));
    }
    if (parameter.isLocalPointer()) {
      return "{ local = " + WORK_ITEMS * Integer.BYTES + " }";
    }
    Optional<ElementType> scalar = ParameterTypes.scalar(kernel, index, false);
    if (scalar.isPresent()) {
      return "{ %s = %s }"
          .formatted(
              scalar.get(),
              scalar.get().isFloat() ? "1.0" : scalar.get().bytes() == 1 ? 1 : WORK_ITEMS);
    }
    return element
        .map(type ->
            "{ %s = %s }".formatted(type, Collections.nCopies(parameter.size() / type.bytes(), 1)))
        .orElse("{ bytes = \"" + "00".repeat(parameter.size()) + "\" }");
  }

  private String buffer(int index, Argument parameter, ElementType type) {
    String name =
        parameter.name().matches("(?!stdout$|fault$)\\w+") ? parameter.name() : "arg" + index;
    String declared = ParameterTypes.typeName(kernel, index);
    // Integers are often indices, so they stay within the buffers.
    String range =
        type.isFloat() || type.bytes() == 1 ? "" : ", range = [0, " + (WORK_ITEMS - 1) + "]";
    Matcher lanes =
        Pattern.compile("(?:char|short|int|long|half|float|double)(?:, )?(\\d{1,2})")
            .matcher(declared);
    int count =
        WORK_ITEMS
            * (lanes.find() ? Integer.highestOneBit(2 * Integer.parseInt(lanes.group(1)) - 1) : 1);
    buffers.append(
        "%s = { type = \"%s\", count = %d, random = %d%s }\n"
            .formatted(name, type, count, index + 1, range));
    if (!parameter.isConst()
        && !parameter.addressSpace().equals("constant")
        && !declared.contains("const*")) {
      expect.append(
          "%s = { file = %s }\n".formatted(name, quote(stem + "." + name + ".expected.npy")));
    }
    return name;
  }
}
