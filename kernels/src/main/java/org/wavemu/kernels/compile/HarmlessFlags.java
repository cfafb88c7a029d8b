package org.wavemu.kernels.compile;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The compiler flags that a case file may hold: those that choose what code comes out. A case may
 * be a stranger's, so whatever is not known to be unable to run a command, load a plugin or write a
 * file is refused.
 */
public final class HarmlessFlags {
  /** Clang reads more flags from the file that an argument starting with @ names. */
  private static final String OPERAND = "[^-@\\p{Cntrl}]\\P{Cntrl}*";

  private static final String CODE_FEATURES =
      "fast-math|finite-math-only|unsafe-math-optimizations|math-errno|approx-func"
          + "|associative-math|reciprocal-math|signed-zeros|trapping-math|rounding-math"
          + "|honor-nans|honor-infinities|fp-contract|fp-model|denormal-fp-math(-f32)?"
          + "|gpu-flush-denormals-to-zero|gpu-approx-transcendentals|gpu-default-stream"
          + "|hip-fp32-correctly-rounded-divide-sqrt|hip-kernel-arg-name|offload-uniform-block"
          + "|atomic-(fine-grained-memory|ignore-denormal-mode|remote-memory)"
          + "|unroll-loops|vectorize|slp-vectorize|inline(-functions)?|jump-tables|builtin(-\\w+)?"
          + "|strict-(aliasing|overflow)|wrapv|trapv|(un)?signed-char|short-enums|exceptions|rtti"
          + "|omit-frame-pointer|optimize-sibling-calls|visibility|trivial-auto-var-init|blocks"
          + "|enable-matrix|lax-vector-conversions|template-depth|constexpr-(depth|steps)"
          + "|error-limit|(function|data)-sections|convergent-functions|standalone-debug";

  /** An option of LLVM itself, with no value that could be the name of a file. */
  private static final String LLVM_OPTION =
      "--?(?!.*(file|output|dump|print|dot|view|log|path|dir|plugin|stat|time|report|summary))"
          + "(amdgpu|unroll|inline|enable|disable|global-isel|misched|verify|vectorize|slp|structurizecfg)"
          + "[a-z0-9-]*(=([0-9]+|true|false)|(?<=strategy)=[A-Za-z-]+)?";

  /** One flag with its operands, each argument ended by a newline. */
  private static final Pattern FLAG =
      Pattern.compile(
          String.join(
              "\n|",
              "-[DU]\n?[A-Za-z_]\\P{Cntrl}*",
              "-(I|isystem|iquote)\n?" + OPERAND,
              "-include\n" + OPERAND,
              "-O([0-3szg]|fast)?",
              "-g([0-3]|line-tables-only|dwarf(-[2-5])?)?",
              "-(w|pedantic(-errors)?|nogpulib|nogpuinc|W[a-z0-9+#-]+(=[a-z0-9+-]+)?)",
              "--?(std|gpu-max-threads-per-block)=[\\w+.]+",
              "-cl-[a-z0-9-]+(=[\\w.,+-]+)?",
              "-f(no-)?(" + CODE_FEATURES + ")(=[a-z0-9,-]+)?",
              "-m(?!llvm|mlir|odule|link|ulti|ain|t-)[a-z0-9-]+(=[a-z0-9]+)?",
              "-mllvm[\n=]" + LLVM_OPTION,
              "-Xclang\n-target-feature\n-Xclang\n[+-][a-z0-9-]+",
              "-Xclang\n-(cl-ext=[\\w,+-]+|disable-O0-optnone|finclude-default-header)",
              "-Wa,--?defsym[,=]\\w+=-?\\w+\n"));

  private HarmlessFlags() {}

  /** The first flag that is not known to be harmless. */
  public static Optional<String> firstRefused(List<String> flags) {
    Optional<String> broken = flags.stream().filter(flag -> flag.contains("\n")).findFirst();
    if (broken.isPresent() || flags.isEmpty()) {
      return broken;
    }
    String lines = String.join("\n", flags) + "\n";
    Matcher flag = FLAG.matcher(lines);
    for (int at = 0; at < lines.length(); at = flag.end()) {
      if (!flag.region(at, lines.length()).lookingAt()) {
        return Optional.of(lines.substring(at, lines.indexOf('\n', at)));
      }
    }
    return Optional.empty();
  }
}
