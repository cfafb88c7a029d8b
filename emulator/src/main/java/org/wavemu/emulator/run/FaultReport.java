package org.wavemu.emulator.run;

import java.util.BitSet;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.kernels.dwarf.SourceLine;

/**
 * A fault with the source lines of its instructions, and its text in the manner of a compiler.
 *
 * @param source of the instruction at fault, if there is debug information
 * @param otherSource of the other instruction involved
 */
public record FaultReport(
    Fault fault, @Nullable SourceLine source, @Nullable SourceLine otherSource, String text) {

  public static FaultReport of(Fault fault, Build build, int waveSize) {
    var excerpt = new Excerpt(build, waveSize);
    Fault.Site site = fault.site();
    Fault.Other other = fault.other();
    var text = new StringBuilder(site == null ? build.object().origin() : excerpt.place(site.pc()));
    text.append(": ").append(fault.kind()).append(": ").append(fault.message());
    text.append("\n  in kernel ").append(fault.kernel());
    if (site != null) {
      text.append(", ").append(who(site)).append(excerpt.show(site.pc(), site.instruction()));
    }
    if (other != null) {
      text.append('\n').append(excerpt.place(other.pc())).append(": note: ").append(other.part());
      text.append(excerpt.show(other.pc(), other.instruction()));
    }
    if (fault.cure() != null) {
      text.append("\ncure: ").append(fault.cure());
    }
    return new FaultReport(
        fault,
        site == null ? null : build.sourceLine(site.pc()).orElse(null),
        other == null ? null : build.sourceLine(other.pc()).orElse(null),
        text.toString());
  }

  /** Such as {@code group (1, 0, 0), wave 2, lanes 0-3, 7}. */
  static String who(Fault.Site site) {
    var lanes =
        new StringJoiner(", ", Long.bitCount(site.lanes()) == 1 ? ", lane " : ", lanes ", "")
            .setEmptyValue("");
    BitSet mask = BitSet.valueOf(new long[] {site.lanes()});
    for (int first = mask.nextSetBit(0); first >= 0; ) {
      int end = mask.nextClearBit(first);
      lanes.add(end == first + 1 ? "" + first : first + "-" + (end - 1));
      first = mask.nextSetBit(end);
    }
    return "group " + site.group() + ", wave " + site.wave() + lanes;
  }
}
