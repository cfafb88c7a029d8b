package org.wavemu.emulator.lanes;

import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.intBitsToFloat;
import static java.util.Collections.nCopies;

/**
 * The host's float arithmetic with AMD's NaNs: the first NaN among the inputs, made quiet, or else
 * the default NaN. The host's own vary with the processor and with how the JIT ordered operands.
 */
final class HostFloats {
  private static final int DEFAULT_NAN_F32 = 0xffc00000;
  private static final int QUIET_F32 = 1 << 22;
  private static final long DEFAULT_NAN_F64 = 0xfff8000000000000L;
  private static final long QUIET_F64 = 1L << 51;

  private HostFloats() {}

  interface OfFloats {
    float apply(float a, float b, float c);
  }

  interface OfDoubles {
    double apply(double a, double b, double c);
  }

  static Op f32(int arity, OfFloats f) {
    return Op.of(
        Type.WORD,
        nCopies(arity, Type.WORD),
        (a, b, c, _) -> {
          float result =
              f.apply(intBitsToFloat((int) a), intBitsToFloat((int) b), intBitsToFloat((int) c));
          return Float.isNaN(result)
              ? firstNaN((int) a, firstNaN((int) b, firstNaN((int) c, DEFAULT_NAN_F32)))
              : Float.floatToRawIntBits(result);
        });
  }

  static Op f64(int arity, OfDoubles f) {
    return Op.of(
        Type.WIDE,
        nCopies(arity, Type.WIDE),
        (a, b, c, _) -> {
          double result = f.apply(longBitsToDouble(a), longBitsToDouble(b), longBitsToDouble(c));
          return Double.isNaN(result)
              ? firstNaN(a, firstNaN(b, firstNaN(c, DEFAULT_NAN_F64)))
              : Double.doubleToRawLongBits(result);
        });
  }

  private static int firstNaN(int input, int otherwise) {
    return Float.isNaN(intBitsToFloat(input)) ? input | QUIET_F32 : otherwise;
  }

  private static long firstNaN(long input, long otherwise) {
    return Double.isNaN(longBitsToDouble(input)) ? input | QUIET_F64 : otherwise;
  }
}
