package org.wavemu.emulator.run;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.abi.ArgumentValue;
import org.wavemu.kernels.cases.Arg;
import org.wavemu.kernels.cases.ParameterTypes;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.object.Argument;
import org.wavemu.kernels.object.Kernel;

/** Turns a launch's arguments, as a case writes them, into the values that a kernel takes. */
record CaseArguments(ToLongFunction<Arg.Address> addresses) {
  List<ArgumentValue> resolve(Kernel kernel, List<Arg> args) {
    List<ArgumentValue> values = new ArrayList<>();
    for (Arg arg : args) {
      values.add(
          switch (arg) {
            case Arg.Address address -> ArgumentValue.pointer(addresses.applyAsLong(address));
            case Arg.Local(int bytes) -> ArgumentValue.local(bytes);
            case Arg.Untyped(Number number) -> typed(kernel, values.size(), number);
            case Arg.Value _, Arg.Struct _ -> ArgumentValue.bytes(bytes(arg), alignment(arg));
          });
    }
    return values;
  }

  private static ArgumentValue typed(Kernel kernel, int index, Number number) {
    List<Argument> parameters = kernel.explicitArguments().orElse(List.of());
    if (parameters.isEmpty()) {
      throw new InputException(
          "kernel '%s' has no metadata for argument %d, so %s needs a type"
              .formatted(kernel.demangledName(), index + 1, number));
    }
    if (index >= parameters.size()) {
      return ArgumentValue.of(0); // the number of arguments is checked with the others
    }
    Argument parameter = parameters.get(index);
    if (parameter.isLocalPointer()) {
      return ArgumentValue.local((int) ElementType.U32.encode(number));
    }
    if (parameter.isBuffer()) {
      if (number.doubleValue() != 0) {
        throw new InputException(
            "argument %d is a pointer, and takes a buffer or 0, not %s"
                .formatted(index + 1, number));
      }
      return ArgumentValue.pointer(0);
    }
    ElementType type =
        ParameterTypes.scalar(kernel, index, number instanceof Double)
            .orElseThrow(() ->
                new InputException(
                    "argument %d is no scalar, so %s needs a type".formatted(index + 1, number)));
    return ArgumentValue.scalar(type.encode(number), type.bytes());
  }

  private byte[] bytes(Arg arg) {
    return switch (arg) {
      case Arg.Value value -> value.elements().toBytes();
      case Arg.Address address ->
          Elements.ofBits(ElementType.U64, addresses.applyAsLong(address)).toBytes();
      case Arg.Struct(List<Arg> fields) -> {
        var struct = new ByteArrayOutputStream();
        for (Arg field : fields) {
          pad(struct, alignment(field));
          struct.writeBytes(bytes(field));
          pad(struct, alignment(field));
        }
        pad(struct, alignment(arg));
        yield struct.toByteArray();
      }
      case Arg.Local _, Arg.Untyped _ -> throw new IllegalArgumentException("not a field: " + arg);
    };
  }

  private static void pad(ByteArrayOutputStream bytes, int alignment) {
    bytes.writeBytes(new byte[Math.floorMod(-bytes.size(), alignment)]);
  }

  private static int alignment(Arg arg) {
    return switch (arg) {
      case Arg.Value value -> value.alignment();
      case Arg.Struct(List<Arg> fields) ->
          fields.stream().mapToInt(CaseArguments::alignment).max().orElse(1);
      default -> Long.BYTES;
    };
  }
}
