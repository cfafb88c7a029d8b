package org.wavemu.memory.descriptor;

import java.util.List;
import org.wavemu.memory.number.SmallFloat;

/**
 * The formats of buffer elements. A format is a code as gfx6 to gfx9 have it: the layout of the
 * components in bits 0 to 3, and their kind of number in bits 4 to 6. Every int is safe to pass.
 */
public final class BufferFormat {
  /** The widths of the components of each layout, from the lowest bit up. */
  private static final int[][] WIDTHS = {
    {},
    {8},
    {16},
    {8, 8},
    {32},
    {16, 16},
    {11, 11, 10},
    {10, 11, 11},
    {2, 10, 10, 10},
    {10, 10, 10, 2},
    {8, 8, 8, 8},
    {32, 32},
    {16, 16, 16, 16},
    {32, 32, 32},
    {32, 32, 32, 32},
    {}
  };

  // Later generations count through the valid pairs. These are the kinds that each layout has.
  private static final int[] GFX10_CODES =
      enumerate(0x3f, 0xbf, 0x3f, 0xb0, 0xbf, 0xbf, 0xbf, 0x3f, 0x3f, 0x3f, 0xb0, 0xbf, 0xb0, 0xb0);
  private static final int[] GFX11_CODES =
      enumerate(0x3f, 0xbf, 0x3f, 0xb0, 0xbf, 0x80, 0x80, 0x33, 0x3f, 0x3f, 0xb0, 0xbf, 0xb0, 0xb0);

  private static final List<NumberFormat> NUMBERS = List.of(NumberFormat.values());

  private BufferFormat() {}

  /** The format that gfx10 gives this number, or 0 if it has none. */
  public static int fromGfx10(int number) {
    return GFX10_CODES[number & 0x7f];
  }

  /** The format that gfx11 and later give this number, or 0 if they have none. */
  public static int fromGfx11(int number) {
    return GFX11_CODES[number & 0x7f];
  }

  /** The size of an element; 0 for an invalid format. */
  public static int bytes(int format) {
    return position(format, 4) / 8;
  }

  /** The lowest bit of a component in its element. No component crosses a dword. */
  public static int position(int format, int component) {
    int position = 0;
    for (int before = 0; before < Math.min(4, component); before++) {
      position += width(format, before);
    }
    return position;
  }

  /**
   * A component as a register holds it, in 32 or 16 bits. One that the layout lacks is 0, or 1 if
   * it is the fourth.
   *
   * @param bits has the component at its low end
   */
  public static int unpack(int format, int component, int bits, int registerBits) {
    int width = width(format, component);
    if (width == 0) {
      return component == 3 ? one(format, registerBits) : 0;
    }
    NumberFormat number = number(format);
    if (number == NumberFormat.FLOAT && width == registerBits) {
      return bits & (-1 >>> (32 - width));
    }
    double value = number.value(bits, width);
    boolean rounds = registerBits == 16 && !number.isInteger() && width < 32;
    return rounds ? SmallFloat.F16.encode(value) : inRegister(number).bits(value, registerBits);
  }

  /** The bits of a component for what a register holds; 0 if the layout lacks it. */
  public static int pack(int format, int component, int value, int registerBits) {
    int width = width(format, component);
    NumberFormat number = number(format);
    if (width == registerBits && number == NumberFormat.FLOAT) {
      return value & (-1 >>> (32 - width));
    }
    return width == 0 ? 0 : number.bits(inRegister(number).value(value, registerBits), width);
  }

  /** The number 1 as a register of this format holds it. */
  public static int one(int format, int registerBits) {
    return inRegister(number(format)).bits(1, registerBits);
  }

  private static int width(int format, int component) {
    int[] widths = WIDTHS[format & 15];
    return component >= 0 && component < widths.length ? widths[component] : 0;
  }

  private static NumberFormat number(int format) {
    return NUMBERS.get(format >> 4 & 7);
  }

  private static NumberFormat inRegister(NumberFormat number) {
    return number.isInteger() ? number : NumberFormat.FLOAT;
  }

  private static int[] enumerate(int... kindsOfLayout) {
    var codes = new int[128];
    int next = 1;
    for (int layout = 1; layout <= kindsOfLayout.length; layout++) {
      for (int kinds = kindsOfLayout[layout - 1]; kinds != 0; kinds &= kinds - 1) {
        codes[next++] = layout | Integer.numberOfTrailingZeros(kinds) << 4;
      }
    }
    return codes;
  }
}
