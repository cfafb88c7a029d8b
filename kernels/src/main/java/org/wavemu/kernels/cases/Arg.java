package org.wavemu.kernels.cases;

import java.util.List;
import org.wavemu.kernels.data.Elements;

/** An argument of a launch, as a case writes it. */
public sealed interface Arg {
  /** The address {@code offset} bytes into a buffer. */
  record Address(String buffer, long offset) implements Arg {}

  /** A scalar, a vector or the bytes of a struct. */
  record Value(Elements elements, int alignment) implements Arg {}

  /** Fields at their natural alignment. None is {@link Local} or {@link Untyped}. */
  record Struct(List<Arg> fields) implements Arg {}

  /** An OpenCL {@code local} pointer to this many bytes. */
  record Local(int bytes) implements Arg {}

  /** A scalar whose type comes from the kernel's metadata. */
  record Untyped(Number value) implements Arg {}
}
