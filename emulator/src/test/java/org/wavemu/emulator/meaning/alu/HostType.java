package org.wavemu.emulator.meaning.alu;

import java.util.Random;

/**
 * A type of the host models. It shares no code with the emulator: a small float is decoded by its
 * definition, and encoded by searching its values.
 *
 * @param ocp whether 8-bit floats are the OCP ones
 */
record HostType(String name, int bits, boolean ocp) {
  private static final double[] SPECIAL_FLOATS = {
    0,
    -0.0,
    1,
    -1,
    0.5,
    2.5,
    -1.5,
    1e-40,
    1e-310,
    1e-6,
    1e300,
    3e38,
    60000,
    0x1p31,
    0x1p32,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  HostType(String name, boolean ocp) {
    this(name, Integer.parseInt(name.replaceAll("\\D", "")), ocp);
  }

  boolean isFloat() {
    return name.contains("f");
  }

  boolean isSigned() {
    return name.startsWith("i");
  }

  long integer(long raw) {
    int spare = 64 - bits();
    return isSigned() ? raw << spare >> spare : raw << spare >>> spare;
  }

  long saturate(long value) {
    long least = isSigned() ? -1L << (bits() - 1) : 0;
    return Math.clamp(value, least, least + (1L << bits()) - 1);
  }

  double decode(long raw) {
    if (bits() >= 32) {
      return bits() == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
    }
    long magnitude = raw & (sign() - 1);
    if (isFnuz() && integer(raw) == sign()) {
      return Double.NaN;
    }
    double value = magnitude(magnitude);
    if (magnitude > largest()) {
      value = hasInfinity() && magnitude == largest() + 1 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return (raw & sign()) == 0 ? value : -value;
  }

  /** Rounds to nearest even. */
  long encode(double value) {
    if (bits() >= 32) {
      return bits() == 32
          ? integer(Float.floatToIntBits((float) value))
          : Double.doubleToLongBits(value);
    } else if (Double.isNaN(value)) {
      return isFnuz() ? sign() : bits() < 8 ? 2 * sign() - 1 : sign() - 1;
    }
    long code = 0;
    for (long step = sign(); step > 0; step /= 2) {
      code += code + step <= largest() && magnitude(code + step) <= Math.abs(value) ? step : 0;
    }
    double middle = (magnitude(code) + magnitude(code + 1)) / 2;
    code += Math.abs(value) > middle || (Math.abs(value) == middle && code % 2 == 1) ? 1 : 0;
    if (isFnuz() && (code == 0 || code == sign())) {
      return code;
    }
    return Math.min(code, sign() - 1) | (Math.copySign(1, value) < 0 ? sign() : 0);
  }

  double round(double value) {
    return decode(encode(value));
  }

  /** Edge cases, moderate values and raw bits in equal shares. No NaN is a signaling one. */
  long random(Random random) {
    long raw = random.nextLong();
    int kind = random.nextInt(3);
    if (!isFloat()) {
      long edge = (random.nextBoolean() ? 0 : 1L << (bits() - 1)) + random.nextInt(-1, 2);
      return kind == 0 ? raw : kind == 1 ? edge : raw >> random.nextInt(64);
    }
    return encode(
        kind == 0
            ? decode(raw)
            : kind == 1
                ? SPECIAL_FLOATS[random.nextInt(SPECIAL_FLOATS.length)]
                : random.nextGaussian() * 8);
  }

  int fractionBits() {
    return switch (name) {
      case "f64" -> 52;
      case "f32" -> 23;
      case "f16" -> 10;
      case "bf16" -> 7;
      case "fp8", "fp6" -> 3;
      case "bf8", "bf6" -> 2;
      default -> 1;
    };
  }

  double smallestNormal() {
    return decode(1L << fractionBits());
  }

  private double magnitude(long code) {
    int bias = (1 << (bits() - fractionBits() - 2)) - (isFnuz() ? 0 : 1);
    int field = (int) (code >> fractionBits());
    double fraction = Math.scalb((double) (code % (1 << fractionBits())), -fractionBits());
    return field == 0 ? Math.scalb(fraction, 1 - bias) : Math.scalb(1 + fraction, field - bias);
  }

  private long largest() {
    return sign() - 1 - (hasInfinity() ? 1 << fractionBits() : bits() == 8 && ocp ? 1 : 0);
  }

  private boolean hasInfinity() {
    return bits() == 16 || (name.equals("bf8") && ocp);
  }

  private boolean isFnuz() {
    return bits() == 8 && !ocp;
  }

  private long sign() {
    return 1L << (bits() - 1);
  }
}
