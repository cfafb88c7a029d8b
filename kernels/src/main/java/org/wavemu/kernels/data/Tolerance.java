package org.wavemu.kernels.data;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * How far a result may be from what is expected. Equal bits always match, and so do two NaNs.
 *
 * @param ulp the most steps between two finite values, or -1
 * @param rtol with {@code atol}, as in NumPy's {@code isclose}; or both -1
 */
public record Tolerance(long ulp, double rtol, double atol) {
  public static final Tolerance EXACT = new Tolerance(-1, -1, -1);

  /** A tolerance of the parts that are given. */
  public static Tolerance of(@Nullable Long ulp, @Nullable Double rtol, @Nullable Double atol) {
    double absent = rtol == null && atol == null ? -1 : 0;
    return new Tolerance(
        ulp == null ? -1 : ulp, rtol == null ? absent : rtol, atol == null ? absent : atol);
  }

  public boolean accepts(ElementType type, long actual, long expected) {
    if (actual == expected) {
      return true;
    }
    double a = type.toDouble(actual);
    double e = type.toDouble(expected);
    if (!Double.isFinite(a) || !Double.isFinite(e)) {
      return Double.isNaN(a) && Double.isNaN(e);
    }
    long distance = type.distance(actual, expected);
    double difference = type.isFloat() ? Math.abs(a - e) : ElementType.U64.toDouble(distance);
    return (ulp >= 0 && Long.compareUnsigned(distance, ulp) <= 0)
        || (atol >= 0 && difference <= atol + rtol * Math.abs(e));
  }

  @Override
  public String toString() {
    var parts = new StringJoiner(" or ").setEmptyValue("bit for bit");
    if (ulp >= 0) {
      parts.add("within " + ulp + " ulp");
    }
    if (atol >= 0) {
      parts.add("within rtol " + rtol + " and atol " + atol);
    }
    return parts.toString();
  }
}
