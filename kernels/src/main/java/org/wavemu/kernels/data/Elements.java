package org.wavemu.kernels.data;

import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.wavemu.decoder.InputException;

/**
 * A typed array that is read piece by piece, so that its size is not bound by a Java array's and it
 * takes no memory until it is used.
 *
 * @param shape the length of each dimension, the last of which varies fastest
 */
public record Elements(ElementType type, List<Long> shape, Source source) {
  /** The most bytes in one array. */
  public static final long MOST_BYTES = 1L << 40;

  private static final int PIECE_BYTES = 1 << 18;

  /** Where the bytes come from. */
  @FunctionalInterface
  public interface Source {
    /** Fills {@code into} with little-endian elements, from {@code offset} bytes into the array. */
    void read(long offset, byte[] into);
  }

  /** Takes an array's bytes in order. */
  @FunctionalInterface
  public interface Sink<X extends Exception> {
    void accept(long offset, byte[] piece) throws X;
  }

  public Elements {
    shape = List.copyOf(shape);
    double bytes = type.bytes();
    for (long length : shape) {
      bytes *= (double) length;
    }
    if (bytes > MOST_BYTES) {
      throw new InputException("an array of " + shape + " " + type + " is over the limit of 1 TiB");
    }
  }

  public static Elements of(ElementType type, byte[] bytes) {
    return new Elements(
        type,
        List.of((long) bytes.length / type.bytes()),
        (offset, into) -> System.arraycopy(bytes, (int) offset, into, 0, into.length));
  }

  /** Elements with these bits. */
  public static Elements ofBits(ElementType type, long... bits) {
    return computed(type, bits.length, index -> bits[(int) index]);
  }

  public static Elements filled(ElementType type, long count, long bits) {
    return new Elements(
        type,
        List.of(count),
        (_, into) -> {
          if (into.length > 0) {
            type.set(into, 0, bits);
          }
          for (int done = type.bytes(); done < into.length; done *= 2) {
            System.arraycopy(into, 0, into, done, Math.min(done, into.length - done));
          }
        });
  }

  /** 0, 1, 2 and so on. */
  public static Elements iota(ElementType type, long count) {
    return computed(type, count, type::convert);
  }

  /** Numbers spread evenly over all of an integer type, or from 0 to 1. */
  public static Elements random(ElementType type, long count, long seed) {
    return type.isFloat()
        ? random(type, count, seed, 0, 1)
        : computed(type, count, index -> splitMix(seed, index));
  }

  /** Numbers spread evenly from {@code least} to {@code most}, both included. */
  public static Elements random(
      ElementType type, long count, long seed, Number least, Number most) {
    double low = least.doubleValue();
    double width = most.doubleValue() - low;
    if (!(width >= 0 && Double.isFinite(width))) {
      throw new InputException(least + " to " + most + " is no range of finite numbers");
    }
    if (type.isFloat()) {
      return computed(
          type,
          count,
          index -> type.round(low + width * 0x1p-53 * (double) (splitMix(seed, index) >>> 11)));
    }
    long first = type.encode(least);
    long choices = type.convert(type.encode(most) - first) + 1;
    return choices == 0
        ? random(type, count, seed)
        : computed(
            type,
            count,
            index -> first + Math.unsignedMultiplyHigh(splitMix(seed, index), choices));
  }

  /** SplitMix64's output number {@code index}. Recorded results depend on it never changing. */
  private static long splitMix(long seed, long index) {
    long z = seed + (index + 1) * 0x9e3779b97f4a7c15L;
    z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }

  private static Elements computed(ElementType type, long count, LongUnaryOperator bitsAt) {
    return new Elements(
        type,
        List.of(count),
        (offset, into) -> {
          long first = offset / type.bytes();
          for (int i = 0, n = into.length / type.bytes(); i < n; i++) {
            type.set(into, i, bitsAt.applyAsLong(first + i));
          }
        });
  }

  public long count() {
    long count = 1;
    for (long length : shape) {
      count *= length;
    }
    return count;
  }

  public long byteSize() {
    return count() * type.bytes();
  }

  /** The bits of one element. To read many, use {@link #forEachPiece}. */
  public long bits(long index) {
    return type.get(bytes(Objects.checkIndex(index, count()) * type.bytes(), type.bytes()), 0);
  }

  public byte[] bytes(long offset, int length) {
    var bytes = new byte[length];
    source.read(offset, bytes);
    return bytes;
  }

  /** All of an array that is known to be small. */
  public byte[] toBytes() {
    return bytes(0, Math.toIntExact(byteSize()));
  }

  /** Passes on the bytes as whole elements, in an array that the next piece may overwrite. */
  public <X extends Exception> void forEachPiece(Sink<X> sink) throws X {
    var piece = new byte[0];
    for (long offset = 0, size = byteSize(); offset < size; offset += piece.length) {
      int length = (int) Math.min(PIECE_BYTES, size - offset);
      piece = length == piece.length ? piece : new byte[length];
      source.read(offset, piece);
      sink.accept(offset, piece);
    }
  }

  /** The same bytes as another type of the same width. */
  public Elements as(ElementType other) {
    if (other.bytes() != type.bytes()) {
      throw new InputException(type + " cannot be read as " + other);
    }
    return new Elements(other, shape, source);
  }

  public Elements withShape(List<Long> other) {
    var shaped = new Elements(type, other, source);
    if (shaped.count() != count()) {
      throw new InputException("the shape " + other + " does not hold " + count() + " elements");
    }
    return shaped;
  }
}
