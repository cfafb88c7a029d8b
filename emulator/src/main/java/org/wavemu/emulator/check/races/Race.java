package org.wavemu.emulator.check.races;

import org.wavemu.emulator.check.races.MemoryModel.Fence;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.AddressSpace;
import org.wavemu.memory.Allocation;

/**
 * A race, and how to tell of it.
 *
 * @param earlier the stamp of the other access
 */
record Race(
    GroupOrder group,
    Wave wave,
    int pc,
    Touch touch,
    Allocation memory,
    long offset,
    long earlier) {
  Fault fault(long lanes) {
    String who =
        "wave "
            + stamps().wave(earlier)
            + (inGroup() ? "" : " of group " + stamps().group(earlier));
    String theirs = Stamps.touch(earlier).noun();
    String message =
        "nothing orders this %s of offset %d in %s and the %s by %s"
            .formatted(touch.noun(), offset, memory.name(), theirs, who);
    return wave.fault(FaultKind.RACE, pc, lanes, message)
        .with(wave.other(stamps().pc(earlier), "the " + theirs + " by " + who))
        .curedBy(inGroup() ? cureInGroup() : cureAcrossGroups());
  }

  private String cureInGroup() {
    int stream = stamps().stream(earlier);
    int other = stamps().wave(earlier);
    if (order().follows(earlier, false)) {
      return "needs `" + model().textOf(Fence.INVALIDATE_FOR_GROUP) + "` after the barrier";
    }
    boolean met = order().known.counts[Clock.entry(other, Stream.PROMPT)] > 0;
    if (stream != Stream.PROMPT
        && met
        && stamps().count(earlier) <= group.waves[other].issuedAtRelease[stream]) {
      return "needs " + waitFor(stream) + " before the barrier, where the write is still in flight";
    }
    boolean global = memory.address() != AddressSpace.LDS_APERTURE;
    return "needs a barrier between the two" + (global ? ", with a fence for global memory" : "");
  }

  private String cureAcrossGroups() {
    if (order().follows(earlier, false)) {
      return "needs `"
          + model().textOf(Fence.INVALIDATE_FOR_DEVICE)
          + "` after the atomic that acquires";
    }
    if (stamps().stream(earlier) == Stream.GLOBAL_STORES
        && order().knownOf(earlier, order().known.observed) >= 0) {
      String writeBack =
          model().needsWriteBack() ? "`" + model().textOf(Fence.WRITE_BACK) + "` and " : "";
      return "needs "
          + writeBack
          + waitFor(Stream.GLOBAL_STORES)
          + " between the write and the atomic that releases it";
    }
    return "needs atomics, or a release and an acquire between the two, or separate launches";
  }

  private String waitFor(int stream) {
    return "`" + model().counters().waitText(model().queueOf(stream), 0) + "`";
  }

  private boolean inGroup() {
    return stamps().group(earlier).equals(wave.group().id());
  }

  private WaveOrder order() {
    return group.waves[wave.index()];
  }

  private Stamps stamps() {
    return group.launch.stamps;
  }

  private MemoryModel model() {
    return group.launch.model;
  }
}
