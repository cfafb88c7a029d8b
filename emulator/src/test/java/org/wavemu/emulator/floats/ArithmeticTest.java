package org.wavemu.emulator.floats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wavemu.emulator.floats.FloatFormat.F16;
import static org.wavemu.emulator.floats.FloatFormat.F32;
import static org.wavemu.emulator.floats.FloatFormat.F64;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.wavemu.memory.number.Rounding;

class ArithmeticTest {
  private final Random random = new Random(4);

  @ParameterizedTest
  @EnumSource
  void everyRoundingBracketsTheExactResult(FloatFormat format) {
    for (int i = 0; i < 1500; i++) {
      long a = finite(format);
      long b = finite(format);
      long nearProduct = Arithmetic.nearest(format).multiply(a, b) ^ format.signBit();
      long c = i % 3 == 0 && format.isFinite(nearProduct) ? nearProduct : finite(format);
      BigDecimal exact = exact(format, a).multiply(exact(format, b)).add(exact(format, c));
      for (Rounding rounding : Rounding.values()) {
        long actual = new Arithmetic(format, rounding, false).fma(a, b, c);
        if (exact.signum() != 0) {
          assertThat(actual)
              .as("%x * %x + %x %s", a, b, c, rounding)
              .isEqualTo(roundBySearch(format, exact, rounding, format.magnitude(actual)));
        }
      }
    }
  }

  @Test
  void zerosHaveTheirSigns() {
    var down = new Arithmetic(F32, Rounding.DOWN, false);
    assertThat(down.add(0x3f800000L, 0xbf800000L)).isEqualTo(0x80000000L);
    assertThat(down.add(0, 0)).isZero();
    assertThat(down.multiply(0, 0x3f800000L)).isZero();
    assertThat(Arithmetic.nearest(F32).add(0x3f800000L, 0xbf800000L)).isZero();
    assertThat(Arithmetic.nearest(F32).multiply(0, 0xbf800000L)).isEqualTo(0x80000000L);
  }

  @Test
  void theFirstNanIsPassedOnQuieted() {
    Arithmetic single = Arithmetic.nearest(F32);
    assertThat(single.add(0x7f800001L, 0xffc00002L)).isEqualTo(0x7fc00001L);
    assertThat(single.add(0x7f800000L, 0xff800000L)).isEqualTo(0xffc00000L);
    assertThat(single.fma(0, 0x7f800000L, 0x7fc00003L)).isEqualTo(0xffc00000L);
    assertThat(single.convert(F16, 0xfd01)).isEqualTo(0xffe02000L);
  }

  @Test
  void ldexpAgreesWithTheHost() {
    for (int i = 0; i < 3000; i++) {
      long x = finite(F64);
      int n = random.nextInt(-2200, 2200);
      assertThat(F64.value(Arithmetic.nearest(F64).ldexp(x, n)))
          .isEqualTo(Math.scalb(F64.value(x), n));
    }
  }

  /** The sequence that LLVM emits for {@code a / b}. */
  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void theDivisionSequenceRoundsCorrectly(FloatFormat format) {
    Arithmetic unit = Arithmetic.nearest(format);
    var division = new Division(unit);
    for (int i = 0; i < 20_000; i++) {
      long a = finite(format);
      long b = finite(format);
      long minusB = division.scale(b, b, a) ^ format.signBit();
      long scaledA = division.scale(a, b, a);
      long inverse = Transcendental.RCP.apply(unit, minusB ^ format.signBit());
      inverse = unit.fma(unit.fma(minusB, inverse, format.one()), inverse, inverse);
      long guess = unit.multiply(scaledA, inverse);
      guess = unit.fma(unit.fma(minusB, guess, scaledA), inverse, guess);
      long rest = unit.fma(minusB, guess, scaledA);
      int distance = Math.abs(format.exponentField(a) - format.exponentField(b));
      long quotient =
          distance >= Division.farApart(format)
              ? division.unscaledFma(rest, inverse, guess)
              : unit.fma(rest, inverse, guess);
      assertThat(division.fixUp(quotient, b, a))
          .as("%x / %x", a, b)
          .isEqualTo(unit.round(format.value(a) / format.value(b)));
    }
  }

  @Test
  void twoOverPiStartsWithItsKnownDigits() {
    // fdlibm's table starts a2f9836e4e441529fc2757d1f534ddc0.
    assertThat(F64.value(TwoOverPi.segment(F64.one(), 0))).isEqualTo(0x0.a2f9836e4e441p0);
    assertThat(F64.value(TwoOverPi.segment(F64.one(), 1))).isEqualTo(0x5.29fc2757d1f5p-56);
    assertThat(F64.value(TwoOverPi.segment(F64.powerOfTwo(70), 0)))
        .isEqualTo(0x8.36e4e441529f8p-20);
  }

  /** A quarter of the values lie at the ends of the range, and a quarter near 1. */
  private long finite(FloatFormat format) {
    int top = 2 * format.bias();
    int field =
        switch (random.nextInt(8)) {
          case 0 -> random.nextInt(3);
          case 1 -> top - random.nextInt(3);
          case 2, 3 -> format.bias() + random.nextInt(-3, 3);
          default -> random.nextInt(top + 1);
        };
    long fraction = random.nextLong(format.smallestNormal()) & (random.nextBoolean() ? -1 : -64);
    return (random.nextBoolean() ? format.signBit() : 0)
        | field * format.smallestNormal()
        | fraction;
  }

  private static BigDecimal exact(FloatFormat format, long x) {
    return format.isFinite(x)
        ? new BigDecimal(format.value(x))
        : BigDecimal.TWO.pow(format.bias() + 1);
  }

  /** Walks from {@code start} to the two neighbours of the exact value, and picks one. */
  private static long roundBySearch(
      FloatFormat format, BigDecimal exact, Rounding rounding, long start) {
    BigDecimal size = exact.abs();
    long low = Math.min(start, format.infinity() - 1);
    while (exact(format, low).compareTo(size) > 0) {
      low--;
    }
    while (low + 1 < format.infinity() && exact(format, low + 1).compareTo(size) <= 0) {
      low++;
    }
    BigDecimal above = size.subtract(exact(format, low));
    int side = above.compareTo(exact(format, low + 1).subtract(size));
    boolean up =
        switch (rounding) {
          case NEAREST_EVEN -> side > 0 || (side == 0 && low % 2 == 1);
          case UP -> exact.signum() > 0 && above.signum() > 0;
          case DOWN -> exact.signum() < 0 && above.signum() > 0;
          case TOWARD_ZERO -> false;
        };
    return (exact.signum() < 0 ? format.signBit() : 0) | (up ? low + 1 : low);
  }
}
