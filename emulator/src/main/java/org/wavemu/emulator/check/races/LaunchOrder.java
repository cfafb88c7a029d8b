package org.wavemu.emulator.check.races;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.wavemu.memory.Allocation;

/** What the host threads of one launch share. The end of a launch orders all that it did. */
final class LaunchOrder {
  final MemoryModel model;
  final Stamps stamps;
  final Releases releases = new Releases();
  final Stripes stripes;
  private final Map<Allocation, SharedHistory> histories = new ConcurrentHashMap<>();

  LaunchOrder(MemoryModel model, Stamps stamps, Stripes stripes) {
    this.model = model;
    this.stamps = stamps;
    this.stripes = stripes;
  }

  SharedHistory historyOf(Allocation buffer) {
    return histories.computeIfAbsent(buffer, _ -> new SharedHistory(buffer, stamps));
  }
}
