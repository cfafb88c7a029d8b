package org.wavemu.junit;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import org.wavemu.emulator.step.Register;
import org.wavemu.emulator.step.SteppedWave;
import org.wavemu.kernels.data.ElementType;

/** Assertions on a wave's registers. A failure shows the lanes that differ and the last steps. */
public final class WaveAssertions {
  private static final int MOST_LANES_SHOWN = 8;

  private WaveAssertions() {}

  /** Asserts the bits of a scalar register or pair, or of a vector one in every lane. */
  public static void assertRegister(SteppedWave wave, String register, long expected) {
    assertRegister(wave, register, _ -> expected);
  }

  /** Asserts the bits of a vector register or pair in each lane, active or not. */
  public static void assertRegister(SteppedWave wave, String register, IntToLongFunction expected) {
    boolean pair = Register.named(register, wave.lanes()).dwords() > 1;
    compare(
        wave,
        register,
        pair ? 8 : 4,
        expected,
        bits -> "0x%x (%d)".formatted(bits, pair ? bits : (int) bits));
  }

  /** Asserts the number of a type in each lane's low bits. */
  public static void assertRegister(
      SteppedWave wave, String register, ElementType type, IntToDoubleFunction expected) {
    compare(
        wave,
        register,
        type.bytes(),
        lane -> type.encode(expected.applyAsDouble(lane)),
        type::format);
  }

  /** Two values are the same if they are shown alike, so any NaN equals any NaN. */
  private static void compare(
      SteppedWave wave,
      String register,
      int bytes,
      IntToLongFunction expected,
      LongFunction<String> show) {
    long kept = -1L >>> (64 - 8 * bytes);
    boolean perLane = Register.named(register, wave.lanes()).perLane();
    List<String> differences = new ArrayList<>();
    for (int lane = 0; lane < (perLane ? wave.lanes() : 1); lane++) {
      long wanted = expected.applyAsLong(lane) & kept;
      long found = wave.get(register, lane) & kept;
      if (wanted != found && !show.apply(wanted).equals(show.apply(found))) {
        String name =
            !perLane
                ? register
                : "lane " + lane + ((wave.exec() >>> lane & 1) == 0 ? " (inactive)" : "");
        differences.add(
            "\n  %s is %s, expected %s".formatted(name, show.apply(found), show.apply(wanted)));
      }
    }
    if (!differences.isEmpty()) {
      fail(
          register
              + (perLane
                  ? " differs in " + differences.size() + " of " + wave.lanes() + " lanes:"
                  : " differs:")
              + differences.stream().limit(MOST_LANES_SHOWN).collect(joining())
              + wave.history().stream()
                  .map(step -> "\n  " + step)
                  .collect(joining("", "\nlast instructions:", "")));
    }
  }
}
