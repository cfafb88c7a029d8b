package org.wavemu.kernels.object;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import org.wavemu.decoder.InputException;
import org.wavemu.decoder.Spelling;

/** Finds the one of several things with symbol names that a user means. */
record NameLookup<T>(String noun, String origin, List<T> candidates, Function<T, String> symbol) {
  private static final int MOST_LISTED = 8;

  /** Those that have the name as their symbol, or failing that as their demangled name. */
  List<T> all(String name) {
    for (T candidate : candidates) {
      if (symbol.apply(candidate).equals(name)) {
        return List.of(candidate);
      }
    }
    List<T> exact = candidates.stream().filter(each -> demangled(each).isNamed(name)).toList();
    return exact.isEmpty()
        ? candidates.stream().filter(each -> demangled(each).isNamedInAnyScope(name)).toList()
        : exact;
  }

  T one(String name) {
    List<T> found = all(name);
    if (found.isEmpty()) {
      String hint =
          Spelling.hint(name, candidates.stream().map(each -> demangled(each).name()).toList());
      throw error(
          "no %s named '%s'%s"
              .formatted(noun, name, hint.isEmpty() ? "; it has " + list(candidates) : hint));
    }
    if (found.stream().map(symbol).distinct().count() > 1) {
      throw error("%d %ss are named '%s': %s".formatted(found.size(), noun, name, list(found)));
    }
    return found.getFirst();
  }

  T only() {
    if (candidates.isEmpty()) {
      throw error("it has no " + noun);
    }
    if (candidates.size() > 1) {
      throw error(
          "name one of its %d %ss: %s".formatted(candidates.size(), noun, list(candidates)));
    }
    return candidates.getFirst();
  }

  private DemangledName demangled(T candidate) {
    return Demangler.demangle(symbol.apply(candidate));
  }

  private String list(List<T> items) {
    if (items.isEmpty()) {
      return "none";
    }
    return items.stream()
        .limit(MOST_LISTED)
        .map(item -> demangled(item).signature())
        .collect(joining("; ", "", items.size() > MOST_LISTED ? "; ..." : ""));
  }

  private InputException error(String cause) {
    return new InputException(origin + ": " + cause);
  }
}
