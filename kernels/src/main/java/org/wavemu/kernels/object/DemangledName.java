package org.wavemu.kernels.object;

import java.util.List;

/**
 * A C++ name at three levels of detail.
 *
 * @param name such as {@code blas::sum}
 * @param instance such as {@code blas::sum<float, 64>}
 * @param signature such as {@code void blas::sum<float, 64>(float const*, int)}
 */
record DemangledName(String name, String instance, String signature) {

  boolean isNamed(String wanted) {
    return spellings().contains(withoutSpaces(wanted));
  }

  /** Whether it has the name once some of its namespaces are left out. */
  boolean isNamedInAnyScope(String wanted) {
    String suffix = "::" + withoutSpaces(wanted);
    return spellings().stream().anyMatch(spelling -> spelling.endsWith(suffix));
  }

  private List<String> spellings() {
    String withoutReturnType = signature.substring(Math.max(0, signature.indexOf(instance)));
    return List.of(name, instance, withoutReturnType, signature).stream()
        .map(DemangledName::withoutSpaces)
        .toList();
  }

  private static String withoutSpaces(String text) {
    return text.replace(" ", "");
  }
}
