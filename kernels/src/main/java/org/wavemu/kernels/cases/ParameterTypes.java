package org.wavemu.kernels.cases;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.object.Argument;
import org.wavemu.kernels.object.Kernel;

/** The element types of a kernel's parameters, as far as its metadata or its mangled name tells. */
public final class ParameterTypes {
  private static final Pattern QUALIFIERS = Pattern.compile("\\b(const|volatile|restrict)\\b|[*&]");

  /** What makes a vector type of the name of its elements. */
  private static final Pattern VECTOR =
      Pattern.compile("^HIP_vector_type<|,.*|(?<=[a-z])(?<!_Float|bf|bfloat)\\d+$");

  private ParameterTypes() {}

  /**
   * The type of a parameter that is passed by value, or nothing if it cannot be a scalar.
   *
   * @param real whether to take it for a float where only its size is known
   */
  public static Optional<ElementType> scalar(Kernel kernel, int index, boolean real) {
    int size = kernel.explicitArguments().orElseThrow().get(index).size();
    return element(kernel, index)
        .or(() -> ElementType.find((real ? "f" : "i") + size * Byte.SIZE))
        .filter(type -> type.bytes() == size);
  }

  /** The type of a scalar, of a vector's elements, or of what a pointer points to. */
  public static Optional<ElementType> element(Kernel kernel, int index) {
    String name = QUALIFIERS.matcher(typeName(kernel, index)).replaceAll("").strip();
    return Optional.ofNullable(
        switch (VECTOR.matcher(name).replaceAll("")) {
          case "char", "signed char" -> ElementType.I8;
          case "uchar", "unsigned char", "bool" -> ElementType.U8;
          case "short" -> ElementType.I16;
          case "ushort", "unsigned short" -> ElementType.U16;
          case "int" -> ElementType.I32;
          case "uint", "unsigned int" -> ElementType.U32;
          case "long", "long long" -> ElementType.I64;
          case "ulong", "unsigned long", "unsigned long long", "size_t" -> ElementType.U64;
          case "half", "__half", "_Float16" -> ElementType.F16;
          case "__bf16", "__hip_bfloat16", "hip_bfloat16" -> ElementType.BF16;
          case "float" -> ElementType.F32;
          case "double" -> ElementType.F64;
          default -> null;
        });
  }

  /** The type as the source spells it, or an empty string. */
  static String typeName(Kernel kernel, int index) {
    List<Argument> parameters = kernel.explicitArguments().orElseThrow();
    if (!parameters.get(index).typeName().isEmpty()) {
      return parameters.get(index).typeName();
    }
    List<String> declared = lastList(kernel.demangledName());
    return declared.size() == parameters.size() ? declared.get(index) : "";
  }

  /** The items in the parentheses that end a signature. */
  private static List<String> lastList(String signature) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    for (int end = signature.length() - 1, at = end; at >= 0 && signature.endsWith(")"); at--) {
      char c = signature.charAt(at);
      depth += ")>".indexOf(c) >= 0 ? 1 : "(<".indexOf(c) >= 0 ? -1 : 0;
      if (depth == 0 || (depth == 1 && c == ',')) {
        items.addFirst(signature.substring(at + 1, end).strip());
        end = at;
      }
      if (depth == 0) {
        break;
      }
    }
    return items;
  }
}
