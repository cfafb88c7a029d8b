package org.wavemu.emulator.debug;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.InputException;
import org.wavemu.emulator.run.LoadedCase;
import org.wavemu.kernels.cases.Expectations;
import org.wavemu.kernels.data.ElementType;
import org.wavemu.kernels.data.Mismatch;
import org.wavemu.memory.AddressSpace;

/**
 * Elements in memory, as users write them: {@code y}, {@code y[5]}, {@code lds+16} or an address.
 */
public record Location(String name, long address, ElementType type, long count) {
  private static final Pattern ELEMENT = Pattern.compile("(.+?)(?:\\[(\\d{1,18})])?");
  private static final Pattern LDS = Pattern.compile("lds(?:\\+(0x\\p{XDigit}{1,7}|\\d{1,8}))?");
  private static final Pattern ADDRESS = Pattern.compile("\\*?0x(\\p{XDigit}{1,16})");

  /** The location with this name, if the name is of one and not of a register. */
  public static Optional<Location> parse(String text, LoadedCase loaded) {
    Matcher element = ELEMENT.matcher(text);
    Matcher lds = LDS.matcher(text);
    Matcher address = ADDRESS.matcher(text);
    if (element.matches() && loaded.spec().buffers().containsKey(element.group(1))) {
      return Optional.of(
          element.group(2) == null
              ? whole(loaded, text)
              : element(loaded, element.group(1), Long.parseLong(element.group(2))));
    } else if (lds.matches()) {
      long offset =
          lds.group(1) == null
              ? 0
              : lds.group(1).startsWith("0x")
                  ? Long.decode(lds.group(1))
                  : Long.parseLong(lds.group(1));
      return Optional.of(
          new Location(text, AddressSpace.LDS_APERTURE + offset, ElementType.U32, 1));
    }
    return address.matches()
        ? Optional.of(
            new Location(text, Long.parseUnsignedLong(address.group(1), 16), ElementType.U32, 1))
        : Optional.empty();
  }

  /** The first element that is not now what the case expects. */
  public static Optional<Location> firstWrong(LoadedCase loaded) {
    for (Expectations.Contents expected : loaded.spec().expect().buffers()) {
      Optional<Mismatch> mismatch =
          Mismatch.between(
              loaded.place(expected.buffer()).elements().as(expected.type()),
              expected.values().get(),
              expected.tolerance());
      if (mismatch.isPresent()) {
        return Optional.of(
            element(loaded, expected.buffer(), mismatch.get().first().getFirst().index()));
      }
    }
    return Optional.empty();
  }

  private static Location whole(LoadedCase loaded, String buffer) {
    LoadedCase.Place place = loaded.place(buffer);
    return new Location(buffer, place.address(), place.type(), place.elements().count());
  }

  private static Location element(LoadedCase loaded, String buffer, long index) {
    Location whole = whole(loaded, buffer);
    if (index >= whole.count) {
      throw new InputException(buffer + " has " + whole.count + " elements");
    }
    return new Location(
        buffer + "[" + index + "]", whole.address + index * whole.type.bytes(), whole.type, 1);
  }

  public long bytes() {
    return count * type.bytes();
  }

  /** Whether each group has its own. */
  public boolean isInLds() {
    return AddressSpace.regionOf(address) == AddressSpace.regionOf(AddressSpace.LDS_APERTURE);
  }
}
