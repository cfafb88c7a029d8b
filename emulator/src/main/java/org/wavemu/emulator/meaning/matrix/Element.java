package org.wavemu.emulator.meaning.matrix;

import org.jspecify.annotations.Nullable;
import org.wavemu.memory.number.Rounding;
import org.wavemu.memory.number.SmallFloat;

/** The type of a matrix's elements. A lane's elements are packed tightly, the first lowest. */
enum Element {
  F64(64),
  F32(32),
  I32(32),
  I8(8),
  U8(8),
  I4(4),
  U4(4),
  F16(SmallFloat.F16),
  BF16(SmallFloat.BF16),
  E4M3(SmallFloat.E4M3),
  E5M2(SmallFloat.E5M2),
  E4M3_FNUZ(SmallFloat.E4M3_FNUZ),
  E5M2_FNUZ(SmallFloat.E5M2_FNUZ),
  E2M3(SmallFloat.E2M3),
  E3M2(SmallFloat.E3M2),
  E2M1(SmallFloat.E2M1),
  E5M3(SmallFloat.E5M3),
  E8M0(SmallFloat.E8M0);

  /** The NaN that every product gives, as the host's payloads change with the JIT's whims. */
  static final int NAN = 0xffc00000;

  private final int bits;
  private final @Nullable SmallFloat format;

  Element(int bits) {
    this.bits = bits;
    this.format = null;
  }

  Element(SmallFloat format) {
    this.bits = format.bits();
    this.format = format;
  }

  int bits() {
    return bits;
  }

  /** The format of a float of 16 bits or fewer, else null. */
  @Nullable SmallFloat format() {
    return format;
  }

  boolean isSignedInteger() {
    return this == I32 || this == I8 || this == I4;
  }

  /** The value in the low bits of a word. It is exact but for {@link #I32} and {@link #F64}. */
  float decode(int word) {
    if (this == F32) {
      return Float.intBitsToFloat(word);
    } else if (this == F16) {
      return Float.float16ToFloat((short) word);
    } else if (format != null) {
      return format.decode(word);
    }
    int atTop = word << (32 - bits);
    return isSignedInteger() ? atTop >> (32 - bits) : atTop >>> (32 - bits);
  }

  /** The bits of a float result. */
  int encode(float value, boolean saturate) {
    if (format == null) {
      return Float.isNaN(value) ? NAN : Float.floatToRawIntBits(value);
    }
    int bits = F32.encode(value, false);
    return format.encode(Float.intBitsToFloat(bits), Rounding.NEAREST_EVEN, saturate);
  }
}
