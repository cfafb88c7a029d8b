package org.wavemu.emulator.check.definedness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.fault.GroupId;
import org.wavemu.emulator.lowering.Monitor;
import org.wavemu.emulator.wave.Code;
import org.wavemu.memory.Allocation;

/** What one device knows about the undefined values in its memory, which outlive a launch. */
public final class Definedness {
  private final boolean tracesOrigins;
  private final List<Birth> births = new ArrayList<>();
  private final Map<Birth, Integer> numbers = new HashMap<>();
  private final Map<Allocation, @Nullable Writer[]> writers = new WeakHashMap<>();

  private record Birth(Code code, int pc, String part) {}

  /** The store that left undefined bits in a word of memory. */
  record Writer(Code code, GroupId group, int wave, long lanes, int pc, int origin) {}

  /**
   * Starts with all memory defined.
   *
   * @param tracesOrigins whether faults also name where the value was born. That is several times
   *     slower, so it suits a second run of a kernel that has such a fault
   */
  public Definedness(boolean tracesOrigins) {
    this.tracesOrigins = tracesOrigins;
  }

  /** The check, for code whose layout has shadows. */
  public Monitor monitor() {
    return new DefinednessMonitor(this);
  }

  /**
   * The fault of handing a range of memory to the user, if any of it is undefined.
   *
   * @param what names the bytes at an offset, such as "element 3 of dst"
   * @param kernel the kernel to name when no store is to blame
   */
  public Optional<Fault> check(
      Allocation memory, long offset, long length, LongFunction<String> what, String kernel) {
    long first = memory.firstUndefined(offset, length);
    if (first < 0) {
      return Optional.empty();
    }
    Writer writer = writersOf(memory)[(int) (first >> 2)];
    if (writer == null) {
      return Optional.of(
          Fault.of(FaultKind.UNINITIALIZED, kernel, "nothing ever wrote " + what.apply(first)));
    }
    Code code = writer.code();
    var site =
        new Fault.Site(
            writer.group(), writer.wave(), writer.lanes(), writer.pc(), code.textAt(writer.pc()));
    String message = "a value that nothing ever wrote ends in " + what.apply(first);
    return Optional.of(
        withOrigin(
            new Fault(FaultKind.UNINITIALIZED, message, code.kernel(), site, null, null),
            writer.origin()));
  }

  /**
   * The fault of printing from a buffer, if other values in its undefined bits give another text.
   * Padding between the arguments so raises nothing.
   */
  public Optional<Fault> checkPrinted(
      Allocation buffer, Function<int[], String> print, String kernel) {
    Allocation shadow = buffer.shadowUnlessDefined();
    if (shadow == null) {
      return Optional.empty();
    }
    String text = print.apply(buffer.words());
    IntPredicate matterBelow =
        end -> {
          int[] flipped = buffer.words().clone();
          Arrays.setAll(flipped, i -> i < end ? flipped[i] ^ shadow.words()[i] : flipped[i]);
          return !print.apply(flipped).equals(text);
        };
    int harmless = 0;
    int harmful = buffer.words().length;
    if (!matterBelow.test(harmful)) {
      return Optional.empty();
    }
    while (harmful - harmless > 1) {
      int middle = (harmless + harmful) >>> 1;
      if (matterBelow.test(middle)) {
        harmful = middle;
      } else {
        harmless = middle;
      }
    }
    return check(buffer, 4L * harmless, 4, _ -> "what printf prints", kernel);
  }

  boolean tracesOrigins() {
    return tracesOrigins;
  }

  /** Numbers an instruction at which an undefined value may be born. No origin is 0. */
  synchronized int birth(Code code, int pc, String part) {
    return numbers.computeIfAbsent(
        new Birth(code, pc, part),
        birth -> {
          births.add(birth);
          return births.size();
        });
  }

  synchronized Fault withOrigin(Fault fault, int origin) {
    if (origin == 0) {
      return fault;
    }
    Birth birth = births.get(origin - 1);
    return fault.with(new Fault.Other(birth.part, birth.pc, birth.code.textAt(birth.pc)));
  }

  /** For each word that has undefined bits, the store that left them; null if none did. */
  synchronized @Nullable Writer[] writersOf(Allocation memory) {
    return writers.computeIfAbsent(memory, _ -> new Writer[memory.words().length]);
  }

  synchronized void forgetWriters(Allocation memory) {
    writers.remove(memory);
  }
}
