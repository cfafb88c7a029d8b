package org.wavemu.emulator.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.kernels.cases.Case;
import org.wavemu.kernels.cases.Expectations.Contents;
import org.wavemu.kernels.data.Elements;
import org.wavemu.kernels.data.Mismatch;
import org.wavemu.kernels.data.Tolerance;

/**
 * Where two builds of a kernel, A and B, part when they run on the same inputs.
 *
 * @param text what to tell the user
 */
public record Difference(Kind kind, String text) {
  /** What came of the two runs. */
  public enum Kind {
    NONE,
    /** A ran clean, and B faulted or gave other results. */
    B_PARTS,
    /** A faulted, and so says nothing of what B should give. */
    A_FAULTS
  }

  /**
   * Runs both builds on the buffers and launches of a case.
   *
   * @param tolerance for every buffer; if null, what the case has for each, or else none
   * @param starting is told of each run before it starts
   */
  public static Difference between(
      Case spec,
      Build a,
      Build b,
      Options options,
      @Nullable Tolerance tolerance,
      Consumer<LoadedCase> starting) {
    var left = new LoadedCase(spec, a, options);
    var right = new LoadedCase(spec, b, options);
    String leftFaults = faults("A", left, starting);
    String faults = (leftFaults + faults("B", right, starting)).strip();
    if (!faults.isEmpty()) {
      return new Difference(leftFaults.isEmpty() ? Kind.B_PARTS : Kind.A_FAULTS, faults);
    }
    List<String> paragraphs = new ArrayList<>();
    long compared = 0;
    for (String buffer : spec.buffers().keySet()) {
      // What neither build wrote is no difference, so undefined elements are compared as they are.
      Elements ours = left.place(buffer).elements();
      Mismatch mismatch =
          Mismatch.between(
                  right.place(buffer).elements(),
                  ours,
                  tolerance != null ? tolerance : toleranceOf(spec, buffer))
              .orElse(null);
      compared += ours.count();
      if (mismatch == null) {
        continue;
      }
      paragraphs.add(mismatch.describe(buffer, " in B, but in A "));
      if (paragraphs.size() == 1) {
        long index = mismatch.first().getFirst().index();
        paragraphs.add(writer("A", left, buffer, index, starting));
        paragraphs.add(writer("B", right, buffer, index, starting));
      }
    }
    Judge.compareText(right.printed(), left.printed(), "in B", "in A").ifPresent(paragraphs::add);
    return paragraphs.isEmpty()
        ? new Difference(
            Kind.NONE,
            "A and B agree in all %d elements of %d buffers"
                .formatted(compared, spec.buffers().size()))
        : new Difference(Kind.B_PARTS, String.join("\n", paragraphs));
  }

  private static String faults(String side, LoadedCase loaded, Consumer<LoadedCase> starting) {
    starting.accept(loaded);
    return loaded.launchAll().stream()
        .map(fault -> side + " faults:\n" + loaded.report(fault).text() + "\n")
        .collect(Collectors.joining());
  }

  private static Tolerance toleranceOf(Case spec, String buffer) {
    return spec.expect().buffers().stream()
        .filter(contents -> contents.buffer().equals(buffer))
        .map(Contents::tolerance)
        .findFirst()
        .orElse(Tolerance.EXACT);
  }

  /** Runs a side again to see which store wrote an element last. */
  private static String writer(
      String side, LoadedCase first, String buffer, long index, Consumer<LoadedCase> starting) {
    var watch = new StoreWatch();
    Options options =
        first.device().options().withChecks(Options.Checks.NONE).withMonitor(_ -> watch.monitor());
    var again = new LoadedCase(first.spec(), first.build(), options);
    LoadedCase.Place place = again.place(buffer);
    watch.watch(place.address() + index * place.type().bytes(), place.type().bytes());
    starting.accept(again);
    again.launchAll();
    String element = buffer + "[" + index + "]";
    StoreWatch.Store store = watch.last();
    if (store == null) {
      return side + " never wrote " + element;
    }
    Fault.Site site = store.site();
    var excerpt = new Excerpt(first.build(), store.waveSize());
    boolean repeatable = place.elements().bits(index) == first.place(buffer).elements().bits(index);
    return "%s: %s wrote %s here%s\n  in kernel %s, %s%s"
        .formatted(
            excerpt.place(site.pc()),
            side,
            element,
            repeatable ? "" : ", but another value on a second run",
            store.kernel(),
            FaultReport.who(site),
            excerpt.show(site.pc(), site.instruction()));
  }
}
