package org.wavemu.kernels.object;

/** A named place in a code object. Its address is an offset into the loaded image. */
public record Symbol(String name, Kind kind, long address, long size) {

  /** What a symbol stands for. */
  public enum Kind {
    FUNCTION,
    /** A place in the code that starts no function. */
    LABEL,
    VARIABLE,
    KERNEL_DESCRIPTOR
  }

  public boolean isCode() {
    return kind == Kind.FUNCTION || kind == Kind.LABEL;
  }

  /** The name as C++ source spells it, or the symbol's own if it is not mangled. */
  public String demangledName() {
    return Demangler.demangle(name).signature();
  }
}
