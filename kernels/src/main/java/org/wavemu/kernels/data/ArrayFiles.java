package org.wavemu.kernels.data;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.io.InputFiles;
import org.wavemu.kernels.io.OutputFiles;

/** Arrays in files: NumPy's format for a name that ends in {@code .npy}, else raw little-endian. */
public final class ArrayFiles {
  private static final int LARGEST_IN_FORTRAN_ORDER = 1 << 30;

  private ArrayFiles() {}

  public static boolean isNpy(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  /**
   * Checks a file's header and size; the elements are read when they are used.
   *
   * @param type needed for a raw file. A {@code .npy} file must hold it, or integers that stand for
   *     it
   */
  public static Elements open(Path file, @Nullable ElementType type) {
    long size = InputFiles.size(file);
    Elements.Source bytes = (offset, into) -> read(file, offset, into);
    try {
      return isNpy(file) ? npy(bytes, size, type) : raw(bytes, size, type);
    } catch (InputException e) {
      throw e.getCause() instanceof IOException
          ? e
          : new InputException(file + ": " + e.getMessage(), e);
    }
  }

  public static void write(Path file, Elements elements) {
    OutputFiles.write(
        file,
        out -> {
          if (isNpy(file)) {
            out.write(NpyHeader.of(elements));
          }
          elements.<IOException>forEachPiece((_, piece) -> out.write(piece));
        });
  }

  private static void read(Path file, long offset, byte[] into) {
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(offset);
      in.readFully(into);
    } catch (IOException e) {
      throw InputFiles.failure(file, e);
    }
  }

  private static Elements raw(Elements.Source bytes, long size, @Nullable ElementType type) {
    if (type == null) {
      throw new InputException("give a type, as only a .npy file brings its own");
    }
    if (size % type.bytes() != 0) {
      throw new InputException(size + " bytes are no whole number of " + type);
    }
    return new Elements(type, List.of(size / type.bytes()), bytes);
  }

  static Elements npy(Elements.Source bytes, long size, @Nullable ElementType wanted) {
    NpyHeader header = NpyHeader.parse(bytes, size);
    ElementType type = header.type();
    var stored =
        new Elements(
            type,
            header.shape(),
            (offset, into) -> {
              bytes.read(header.length() + offset, into);
              if (header.bigEndian()) {
                reverseEach(into, type.bytes());
              }
            });
    if (stored.byteSize() > size - header.length()) {
      throw new InputException(
          "cut short: "
              + (size - header.length())
              + " bytes of data where "
              + stored.byteSize()
              + " belong");
    }
    Elements elements = header.fortranOrder() ? inRowOrder(stored) : stored;
    if (wanted == null || wanted == type) {
      return elements;
    }
    if (type.isFloat()
        || type.bytes() != wanted.bytes()
        || (wanted.isFloat() && !wanted.isStoredAsInteger())) {
      throw new InputException("holds " + type + ", not " + wanted);
    }
    return elements.as(wanted);
  }

  private static void reverseEach(byte[] data, int width) {
    for (int start = 0; start < data.length; start += width) {
      for (int low = start, high = start + width - 1; low < high; low++, high--) {
        byte swapped = data[low];
        data[low] = data[high];
        data[high] = swapped;
      }
    }
  }

  /** Reorders elements that were stored with the first dimension varying fastest. */
  private static Elements inRowOrder(Elements stored) {
    if (stored.byteSize() > LARGEST_IN_FORTRAN_ORDER) {
      throw new InputException("over the limit of 1 GiB for Fortran order; save it in C order");
    }
    byte[] from = stored.toBytes();
    var to = new byte[from.length];
    int width = stored.type().bytes();
    long[] shape = stored.shape().stream().mapToLong(Long::longValue).toArray();
    for (int index = 0; index < from.length / width; index++) {
      long rest = index;
      long place = 0;
      for (long length : shape) {
        place = place * length + rest % length;
        rest /= length;
      }
      System.arraycopy(from, index * width, to, (int) place * width, width);
    }
    return Elements.of(stored.type(), to).withShape(stored.shape());
  }
}
