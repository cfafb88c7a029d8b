package org.wavemu.emulator.timing.trace;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wavemu.emulator.timing.device.Gpu;
import org.wavemu.emulator.timing.device.Level;
import org.wavemu.emulator.timing.device.Parameter;
import org.wavemu.memory.cache.Cache;

/** Plays the {@link Census} of a series of launches through write-back caches scaled to match. */
public final class SharedCaches {
  private static final int WAYS = 32;

  private final List<Level> levels;
  private final int halvings;
  private final Cache[][] caches;

  /** Who made each dirty line so. A slot's note is a place in here, and zero when it is clean. */
  private final List<Dirt> dirt = new ArrayList<>(List.of(new Dirt(0, 0, new Traffic.Counts(0))));

  private record Dirt(long line, int unit, Traffic.Counts owner) {}

  /** No cache is made larger than {@code ample} lines, which it is sure never to fill. */
  private SharedCaches(Gpu gpu, int halvings, long ample) {
    this.levels = gpu.levels();
    this.halvings = halvings;
    this.caches = new Cache[levels.size() - 1][];
    for (int level = 0; level < caches.length; level++) {
      long lines = (levels.get(level).bytes() / gpu.whole(Parameter.LINE_BYTES)) >> halvings;
      caches[level] = new Cache[levels.get(level).instances()];
      Arrays.setAll(caches[level], _ -> new Cache(Math.min(lines, ample), WAYS));
    }
  }

  /**
   * The traffic of each launch.
   *
   * @param warm whether the same launches have just run once before
   */
  public static List<Traffic> trafficOf(Gpu gpu, List<LaunchTrace> launches, boolean warm) {
    int halvings = launches.stream().mapToInt(each -> each.census().halvings()).max().orElse(0);
    long touches = launches.stream().mapToLong(each -> each.census().touches().size()).sum();
    var caches = new SharedCaches(gpu, halvings, WAYS + 8 * touches);
    List<Traffic> traffic = launches.stream().map(_ -> new Traffic(caches.levels.size())).toList();
    for (int runs = warm ? 2 : 1; runs > 0; runs--) {
      traffic.forEach(Traffic::clear);
      for (int i = 0; i < launches.size(); i++) {
        caches.play(launches.get(i), traffic.get(i));
      }
    }
    return traffic;
  }

  private void play(LaunchTrace launch, Traffic traffic) {
    int units = launch.placement().units();
    for (Touch touch : launch.census().touches()) {
      if (Census.follows(touch.line, halvings)) {
        Traffic.Counts counts = traffic.of(touch.pc, touch.fresh);
        counts.touched(1);
        traffic.of(touch.pc, false).touched(touch.repeats);
        int unit = (int) (touch.group % units);
        if (touch.kind != Request.Kind.STORE) {
          read(touch.line, unit, counts, touch.kind == Request.Kind.LOAD);
        }
        if (touch.kind == Request.Kind.STORE || touch.kind == Request.Kind.ATOMIC) {
          write(levels.getFirst().writable() ? 0 : 1, new Dirt(touch.line, unit, counts));
        }
      }
    }
  }

  private void read(long line, int unit, Traffic.Counts counts, boolean plain) {
    for (int level = 0; level < levels.size(); level++) {
      counts.read(level);
      if (level < caches.length && (plain || levels.get(level).writable())) {
        Cache cache = cacheOf(level, unit);
        if (cache.find(setOf(cache, line), line) != Cache.MISS) {
          return;
        }
        allocate(level, cache, line);
      }
    }
  }

  /** A write takes a line without fetching it. */
  private void write(int level, Dirt written) {
    written.owner().written(level);
    if (level == caches.length) {
      return;
    }
    Cache cache = cacheOf(level, written.unit());
    int slot = cache.find(setOf(cache, written.line()), written.line());
    if (slot == Cache.MISS) {
      slot = allocate(level, cache, written.line());
    }
    if (cache.note(slot) == 0) {
      cache.setNote(slot, dirt.size());
      dirt.add(written);
    }
  }

  private int allocate(int level, Cache cache, long line) {
    int slot = cache.replace(setOf(cache, line), line);
    if (cache.note(slot) != 0) {
      write(level + 1, dirt.get((int) cache.note(slot)));
      cache.setNote(slot, 0);
    }
    return slot;
  }

  private Cache cacheOf(int level, int unit) {
    return caches[level][unit % caches[level].length];
  }

  /** The hardware hashes addresses too, so that strides do not crowd into a few sets. */
  private static int setOf(Cache cache, long line) {
    return cache.setOf(HashCommon.mix(line) >>> 32);
  }
}
