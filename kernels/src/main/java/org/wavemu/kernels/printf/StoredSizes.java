package org.wavemu.kernels.printf;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the sizes that an OpenCL record's arguments really have. LLVM reserves a word for the
 * terminator of a string whose length is a multiple of 4, but does not store it. What follows then
 * comes a word early, and a word at the record's end stays unwritten.
 */
final class StoredSizes {
  private static final int MOST_ARGUMENTS = 256;

  private final List<Conversion> conversions;
  private final List<Integer> sizes;
  private final ByteBuffer record;
  private final Set<List<Integer>> tried = new HashSet<>();

  StoredSizes(List<Conversion> conversions, List<Integer> declared, ByteBuffer record) {
    this.conversions = conversions;
    this.sizes = new ArrayList<>(declared);
    this.record = record;
  }

  List<Integer> find() {
    if (sizes.size() <= Math.min(conversions.size(), MOST_ARGUMENTS) && !sizes.isEmpty()) {
      shorten(0, 0, unwrittenWords());
    }
    return sizes;
  }

  /** Takes a word from this many of the strings from an argument on, if all then make sense. */
  private boolean shorten(int argument, int position, int count) {
    if (argument == sizes.size() || position > record.limit()) {
      return count == 0;
    } else if (!tried.add(List.of(argument, count))) {
      return false;
    }
    int size = sizes.get(argument);
    if (conversions.get(argument).kind() != 's' || size <= 4) {
      return shorten(argument + 1, position + size, count);
    }
    int length = Arguments.stringLength(record.slice(position, record.limit() - position));
    if (length > size - 4 && length < size && shorten(argument + 1, position + size, count)) {
      return true;
    } else if (length >= size - 4 && shorten(argument + 1, position + size - 4, count - 1)) {
      sizes.set(argument, size - 4);
      return true;
    }
    return false;
  }

  private int unwrittenWords() {
    int words = 0;
    while (4 * (words + 1) <= record.limit()
        && record.getInt(record.limit() - 4 * (words + 1)) == PrintfBuffer.UNWRITTEN) {
      words++;
    }
    // A vector of 3 leaves the room of a fourth element unwritten too.
    boolean endsInPadding = conversions.get(sizes.size() - 1).elements() == 3;
    return endsInPadding ? Math.max(0, words - sizes.getLast() / 16) : words;
  }
}
