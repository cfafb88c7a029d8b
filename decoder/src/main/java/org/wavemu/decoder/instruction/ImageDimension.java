package org.wavemu.decoder.instruction;

/** The notation of {@link Modifier#DIM}, and what each dimension needs in an address. */
final class ImageDimension implements Notation {
  private static final String WORDS = "1D 2D 3D CUBE 1D_ARRAY 2D_ARRAY 2D_MSAA 2D_MSAA_ARRAY";
  private static final Names FULL = Names.counting("SQ_RSRC_IMG_", WORDS);
  private static final Names SHORT = Names.counting("", WORDS);
  private static final int[] COORDINATES = {1, 2, 3, 3, 2, 3, 3, 4};
  private static final int[] AXES = {1, 2, 3, 2, 1, 2, 2, 2};

  static int coordinates(int dimension) {
    return COORDINATES[dimension];
  }

  /** How many of the coordinates have gradients. */
  static int axes(int dimension) {
    return AXES[dimension];
  }

  @Override
  public void print(int value, StringBuilder text) {
    FULL.print(value, text);
  }

  @Override
  public int parse(Cursor text) {
    return (text.sees("SQ_") ? FULL : SHORT).parse(text);
  }
}
