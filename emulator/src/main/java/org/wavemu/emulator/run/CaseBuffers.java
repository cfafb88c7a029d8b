package org.wavemu.emulator.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.Device;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.Program;
import org.wavemu.emulator.run.LoadedCase.Place;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.kernels.cases.Arg;
import org.wavemu.kernels.cases.Buffer;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.object.Symbol;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/** The buffers of a case in a device's memory, allocated and filled as the case says. */
final class CaseBuffers {
  /** Leaves a few allocations for the program and the launches. */
  private static final int MOST_BUFFERS = AddressSpace.MAX_ALLOCATIONS - 16;

  private final Case spec;
  private final Device device;
  private final Program program;
  private final Map<String, Place> places = new LinkedHashMap<>();

  CaseBuffers(Case spec, Device device, Program program) {
    this.spec = spec;
    this.device = device;
    this.program = program;
    fill();
  }

  Place place(String buffer) {
    spec.buffer(buffer);
    return Objects.requireNonNull(places.get(buffer));
  }

  void free() {
    for (Place place : places.values()) {
      if (!place.allocation().equals(program.image())) {
        device.memory().free(place.allocation());
      }
    }
    places.clear();
  }

  private void fill() {
    spec.buffers().forEach((name, buffer) -> places.put(name, allocate(name, buffer)));
    spec.buffers()
        .forEach((name, buffer) -> {
          Place place = place(name);
          switch (buffer) {
            case Buffer.Data(Elements data) -> write(place, data);
            case Buffer.Undefined _ -> leaveUndefined(place.allocation());
            case Buffer.Pointers(List<Arg.Address> targets) ->
                write(
                    place,
                    Elements.ofBits(
                        ElementType.U64, targets.stream().mapToLong(this::address).toArray()));
            case Buffer.Symbol symbol -> {
              if (symbol.data() != null) {
                write(place, symbol.data());
              }
            }
          }
        });
  }

  private void leaveUndefined(Allocation allocation) {
    Arrays.fill(allocation.words(), Layout.POISON);
    if (device.options().checks() == Options.Checks.ALL) {
      allocation.undefine();
    }
  }

  private Place allocate(String name, Buffer buffer) {
    return switch (buffer) {
      case Buffer.Data(Elements data) -> allocate(name, data.type(), data.shape(), data.byteSize());
      case Buffer.Undefined(ElementType type, List<Long> shape, long bytes) ->
          allocate(name, type, shape, bytes);
      case Buffer.Pointers(List<Arg.Address> targets) ->
          allocate(
              name,
              ElementType.U64,
              List.of((long) targets.size()),
              (long) Long.BYTES * targets.size());
      case Buffer.Symbol symbol -> variable(name, symbol);
    };
  }

  private Place allocate(String name, ElementType type, List<Long> shape, long bytes) {
    long limit = Math.min(Allocation.MAX_SIZE, Runtime.getRuntime().maxMemory());
    if (bytes > limit) {
      throw new InputException(
          "buffer '%s' has %d bytes, and the limit is %d".formatted(name, bytes, limit));
    }
    if (places.size() >= MOST_BUFFERS) {
      throw new InputException("a case has at most " + MOST_BUFFERS + " buffers");
    }
    return new Place(device.allocate(name, bytes), 0, type, shape);
  }

  private Place variable(String name, Buffer.Symbol buffer) {
    Symbol symbol = program.object().variable(buffer.symbol());
    ElementType type = buffer.type();
    long given = buffer.data() == null ? 0 : buffer.data().count();
    long count =
        buffer.count() != null
            ? buffer.count()
            : symbol.size() == 0 ? given : symbol.size() / type.bytes();
    // Assembly often leaves a variable's size out.
    long room = symbol.size() == 0 ? program.image().size() - symbol.address() : symbol.size();
    if (Math.max(count, given) > room / type.bytes()) {
      throw new InputException(
          "buffer '%s': %d %s do not fit in the %d bytes of '%s'"
              .formatted(name, Math.max(count, given), type, room, buffer.symbol()));
    }
    return new Place(program.image(), symbol.address(), type, List.of(count));
  }

  private static void write(Place place, Elements data) {
    data.forEachPiece((offset, piece) -> place.allocation().write(place.offset() + offset, piece));
  }

  long address(Arg.Address address) {
    return place(address.buffer()).address() + address.offset();
  }
}
