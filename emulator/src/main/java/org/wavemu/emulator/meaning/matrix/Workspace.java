package org.wavemu.emulator.meaning.matrix;

import org.wavemu.emulator.wave.Attachment;

/** The unpacked operands of the product that a group is working on, by slot. */
final class Workspace {
  static final Attachment<Workspace> OF_GROUP = Attachment.of(Workspace.class, Workspace::new);

  private static final int MOST_SLOTS = 32 * 128;
  private static final int MOST_RESULTS = 2 * 32 * 32;
  private static final int DEEPEST = 128;

  final float[] a = new float[MOST_SLOTS];
  final float[] b = new float[MOST_SLOTS];
  final float[] d = new float[MOST_RESULTS];

  /** The sums over one scaled block. */
  final float[] unscaled = new float[MOST_RESULTS];

  final float[] aScales = new float[8 * 32];
  final float[] bScales = new float[8 * 32];

  /** The rows of B that one row of a sparse A meets. */
  final int[] chosenRows = new int[DEEPEST];
}
