package org.wavemu.emulator.generated;

/** What the host keeps of one work-item while it runs a random kernel. */
final class WorkItem {
  static final int VARIABLES = 10;
  static final int ARRAY = 13;
  static final int MOST_NESTED = 3;

  final int id;
  final long[] input;
  final long[] lds;
  final long[] variables = new long[VARIABLES];
  final long[] array = new long[ARRAY];
  final long[] counters = new long[MOST_NESTED];

  WorkItem(int id, long[] input, long[] lds) {
    this.id = id;
    this.input = input;
    this.lds = lds;
  }
}
