package org.wavemu.emulator.meaning.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wavemu.decoder.instruction.Opcode;

/** The pseudocode of the atomics in AMD's manuals, by the names there. Operands are unsigned. */
final class ManualAtomics {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:ds|.*_atomic)_(.*?)(?:_num)?(?:_rtn|_src2)?(?:_([buif]|bf)(16|32|64)|(_x2))?");

  private final String operation;
  private final String type;
  private final int bits;

  ManualAtomics(Opcode opcode) {
    Matcher name = NAME.matcher(opcode.name());
    assertThat(name.matches()).isTrue();
    operation = name.group(1);
    type = Objects.requireNonNullElse(name.group(2), operation.startsWith("sm") ? "i" : "u");
    bits = name.group(4) != null || "64".equals(name.group(3)) ? 64 : 32;
  }

  int dwords() {
    return bits / 32;
  }

  int operands() {
    return operation.matches("cmp.*|mskor|wrap") ? 2 : 1;
  }

  /** Mostly a few values that meet one another and the edges; floats stay normal. */
  long anyValue(Random random) {
    if (operation.equals("pk_add")) {
      return half(random.nextInt(-60, 60) / 2f) << 16 | half(random.nextInt(-60, 60) / 2f);
    } else if (type.equals("f")) {
      return real(random.nextBoolean() ? random.nextInt(-1, 2) : random.nextGaussian());
    }
    return (random.nextInt(3) > 0 ? random.nextLong(-1, 3) : random.nextLong()) & mask();
  }

  /** The value left in memory. */
  long apply(long tmp, long data, long data2) {
    if (type.endsWith("f")) {
      return applyToFloats(tmp, data, data2);
    }
    int order =
        type.equals("i")
            ? Long.compare(tmp << (64 - bits), data << (64 - bits))
            : Long.compareUnsigned(tmp, data);
    long result =
        switch (operation) {
          case "swap", "storexchg", "write" -> data;
          case "cmpswap", "cmpstore" -> tmp == data2 ? data : tmp;
          case "cmpst" -> tmp == data ? data2 : tmp;
          case "add" -> tmp + data;
          case "sub" -> tmp - data;
          case "rsub" -> data - tmp;
          case "csub", "sub_clamp" -> order < 0 ? 0 : tmp - data;
          case "cond_sub" -> order >= 0 ? tmp - data : tmp;
          case "wrap" -> order >= 0 ? tmp - data : tmp + data2;
          case "inc" -> order >= 0 ? 0 : tmp + 1;
          case "dec" -> tmp == 0 || order > 0 ? data : tmp - 1;
          case "min", "smin", "umin" -> order > 0 ? data : tmp;
          case "max", "smax", "umax" -> order < 0 ? data : tmp;
          case "and" -> tmp & data;
          case "or" -> tmp | data;
          case "xor" -> tmp ^ data;
          case "mskor" -> (tmp & ~data) | data2;
          case "condxchg32" ->
              pair(
                  (int) data < 0 ? data & 0x7fffffff : tmp,
                  data < 0 ? data >> 32 & 0x7fffffff : tmp >> 32);
          case "ordered_add" ->
              (int) tmp == (int) data ? pair(tmp + 1, (tmp >> 32) + (data >> 32)) : tmp;
          default -> throw new AssertionError(operation);
        };
    return result & mask();
  }

  private long applyToFloats(long tmp, long data, long data2) {
    return switch (operation) {
      case "add" -> real(value(tmp) + value(data));
      case "min" -> value(data) < value(tmp) ? data : tmp;
      case "max" -> value(data) > value(tmp) ? data : tmp;
      case "cmpswap", "cmpstore" -> value(tmp) == value(data2) ? data : tmp;
      case "cmpst" -> value(tmp) == value(data) ? data2 : tmp;
      case "pk_add" ->
          half(halfValue(tmp >> 16) + halfValue(data >> 16)) << 16
              | half(halfValue(tmp) + halfValue(data));
      default -> throw new AssertionError(operation);
    };
  }

  private static long pair(long low, long high) {
    return high << 32 | (low & 0xffffffffL);
  }

  private long mask() {
    return -1L >>> (64 - bits);
  }

  private double value(long raw) {
    return bits == 64 ? Double.longBitsToDouble(raw) : Float.intBitsToFloat((int) raw);
  }

  private long real(double value) {
    return bits == 64
        ? Double.doubleToLongBits(value)
        : Integer.toUnsignedLong(Float.floatToIntBits((float) value));
  }

  /** Only for values that both 16-bit formats hold exactly. */
  private long half(float value) {
    return (type.equals("bf") ? Float.floatToIntBits(value) >> 16 : Float.floatToFloat16(value))
        & 0xffff;
  }

  private float halfValue(long raw) {
    return type.equals("bf")
        ? Float.intBitsToFloat((int) raw << 16)
        : Float.float16ToFloat((short) raw);
  }
}
