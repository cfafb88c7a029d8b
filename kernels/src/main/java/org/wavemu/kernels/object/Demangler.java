package org.wavemu.kernels.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Reads the part of the Itanium C++ mangling that kernels mostly use: namespaces, templates over
 * types and constants, pointers and vectors. Where a symbol has more, such as a lambda or an
 * expression, its name is still found and its signature stays mangled.
 */
final class Demangler {
  private static final int DEEPEST_NESTING = 64;
  private static final int LONGEST_TEXT = 1 << 16;
  private static final String BUILTIN_CODES = "vwbcahstijlmxynofdegz";
  private static final List<String> BUILTINS =
      List.of(
          ("void,wchar_t,bool,char,signed char,unsigned char,short,unsigned short,int,unsigned int,"
                  + "long,unsigned long,long long,unsigned long long,__int128,unsigned __int128,"
                  + "float,double,long double,__float128,...")
              .split(",", -1));
  private static final Map<String, String> LONG_BUILTINS =
      Map.of("Dh", "half", "DF16_", "_Float16", "DF16b", "std::bfloat16_t", "Dn", "std::nullptr_t");
  private static final Map<String, String> LITERAL_SUFFIXES =
      Map.of(
          "int", "",
          "unsigned int", "u",
          "long", "l",
          "unsigned long", "ul",
          "long long", "ll",
          "unsigned long long", "ull");

  private final String symbol;
  private final List<String> substitutions = new ArrayList<>();
  private final StringJoiner plainName = new StringJoiner("::");
  private List<String> templateArguments = List.of();
  private int position = 2;
  private int depth;

  private Demangler(String symbol) {
    this.symbol = symbol;
  }

  static DemangledName demangle(String symbol) {
    return symbol.startsWith("_Z")
        ? new Demangler(symbol).encoding()
        : new DemangledName(symbol, symbol, symbol);
  }

  private DemangledName encoding() {
    String instance = symbol;
    String signature;
    try {
      instance = name();
      signature = atEnd() ? instance : signature(instance);
    } catch (IllegalArgumentException unsupported) {
      signature = symbol;
    }
    return new DemangledName(
        plainName.length() == 0 ? symbol : plainName.toString(), instance, signature);
  }

  private String signature(String instance) {
    String returnType = instance.endsWith(">") ? type() + " " : "";
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    while (!atEnd()) {
      bounded(parameters.add(type()).toString());
    }
    return returnType + instance + parameters.toString().replace("(void)", "()");
  }

  /** Reads a name, and remembers each of its prefixes for substitution, but not the whole. */
  private String name() {
    boolean nested = accept("N");
    String name = "";
    boolean isNew = false;
    boolean complete = false;
    while (nested ? !accept("E") : !complete || peek() == 'I') {
      if (isNew) {
        substitutions.add(name);
      }
      isNew = true;
      complete = true;
      if (peek() == 'I') {
        name = bounded(name + instantiation());
      } else if (accept("St")) {
        name = component("", "std");
        isNew = false;
        complete = false;
      } else if (peek() == 'S') {
        name = substitution();
        isNew = false;
      } else if (peek() == 'T') {
        name = templateParameter();
      } else {
        name = component(name, identifier());
      }
    }
    return name;
  }

  private String component(String scope, String identifier) {
    if (depth == 0) {
      plainName.add(identifier);
    }
    return scope.isEmpty() ? identifier : scope + "::" + identifier;
  }

  private String identifier() {
    accept("L");
    int length = Integer.parseInt(digits());
    require(length <= symbol.length() - position);
    String identifier = symbol.substring(position, position + length);
    position += length;
    return identifier.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : identifier;
  }

  private String instantiation() {
    require(accept("I"));
    List<String> arguments = arguments();
    if (depth == 0) {
      templateArguments = arguments;
    }
    return "<" + join(arguments) + ">";
  }

  private List<String> arguments() {
    require(++depth < DEEPEST_NESTING);
    List<String> arguments = new ArrayList<>();
    while (!accept("E")) {
      arguments.add(accept("L") ? literal() : accept("J") ? join(arguments()) : type());
      bounded(join(arguments));
    }
    depth--;
    return arguments;
  }

  private static String join(List<String> arguments) {
    return String.join(", ", arguments.stream().filter(argument -> !argument.isEmpty()).toList());
  }

  private String literal() {
    String type = type();
    String value = (accept("n") ? "-" : "") + digits();
    require(accept("E"));
    if (type.equals("bool")) {
      return value.equals("0") ? "false" : "true";
    }
    String suffix = LITERAL_SUFFIXES.get(type);
    return suffix == null ? "(" + type + ")" + value : value + suffix;
  }

  private String type() {
    int builtin = BUILTIN_CODES.indexOf(peek());
    if (builtin >= 0) {
      position++;
      return BUILTINS.get(builtin);
    }
    for (Map.Entry<String, String> entry : LONG_BUILTINS.entrySet()) {
      if (accept(entry.getKey())) {
        return entry.getValue();
      }
    }
    require(++depth < DEEPEST_NESTING);
    boolean substituted = peek() == 'S' && !symbol.startsWith("St", position);
    int start = position;
    String type = bounded(compoundType());
    if (!substituted || symbol.indexOf('_', start) + 1 < position) {
      substitutions.add(type);
    }
    depth--;
    return type;
  }

  private String compoundType() {
    String qualifiers = accept("r") ? " restrict" : "";
    qualifiers = (accept("V") ? " volatile" : "") + qualifiers;
    qualifiers = (accept("K") ? " const" : "") + qualifiers;
    if (!qualifiers.isEmpty()) {
      return type() + qualifiers;
    }
    if (accept("P")) {
      return type() + "*";
    }
    if (accept("R")) {
      return type() + "&";
    }
    if (accept("Dv")) {
      String lanes = digits();
      require(accept("_"));
      return type() + " vector[" + lanes + "]";
    }
    return name();
  }

  private String substitution() {
    return earlier(substitutions, 36);
  }

  private String templateParameter() {
    return earlier(templateArguments, 10);
  }

  /** Reads a letter, then {@code _} for the first of the items or a number for a later one. */
  private String earlier(List<String> items, int radix) {
    int end = symbol.indexOf('_', ++position);
    require(end >= 0);
    int index = end == position ? 0 : Integer.parseInt(symbol, position, end, radix) + 1;
    require(index >= 0 && index < items.size());
    position = end + 1;
    return items.get(index);
  }

  private String digits() {
    int start = position;
    while (peek() >= '0' && peek() <= '9') {
      position++;
    }
    require(position > start);
    return symbol.substring(start, position);
  }

  private boolean atEnd() {
    return position == symbol.length();
  }

  private char peek() {
    return atEnd() ? '\0' : symbol.charAt(position);
  }

  private boolean accept(String code) {
    boolean found = symbol.startsWith(code, position);
    position += found ? code.length() : 0;
    return found;
  }

  /** Substitutions can double the text at each step. */
  private static String bounded(String text) {
    require(text.length() <= LONGEST_TEXT);
    return text;
  }

  private static void require(boolean understood) {
    if (!understood) {
      throw new IllegalArgumentException();
    }
  }
}
