package org.wavemu.cli;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.InputException;
import org.wavemu.kernels.data.Tolerance;
import picocli.CommandLine.Option;

/** The options that say how far two values may be apart. */
final class ToleranceMixin {
  @Option(names = "--ulp", paramLabel = "N", description = "Values may be this many steps apart.")
  private @Nullable Long ulp;

  @Option(
      names = "--rtol",
      paramLabel = "R",
      description = "Relative tolerance, as in NumPy's isclose.")
  private @Nullable Double rtol;

  @Option(names = "--atol", paramLabel = "A", description = "Absolute tolerance, likewise.")
  private @Nullable Double atol;

  /** The tolerance, if one is given. */
  Optional<Tolerance> tolerance() {
    if (Stream.of(ulp, rtol, atol)
        .anyMatch(given -> given != null && !(given.doubleValue() >= 0))) {
      throw new InputException("a tolerance is 0 or more");
    }
    return Optional.of(Tolerance.of(ulp, rtol, atol))
        .filter(given -> !given.equals(Tolerance.EXACT));
  }

  /** The same as keys of an expectation in a case file, each after a comma. */
  String asCaseKeys() {
    return (ulp == null ? "" : ", ulp = " + ulp)
        + (rtol == null ? "" : ", rtol = " + rtol)
        + (atol == null ? "" : ", atol = " + atol);
  }
}
