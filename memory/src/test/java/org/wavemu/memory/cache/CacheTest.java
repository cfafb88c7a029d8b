package org.wavemu.memory.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CacheTest {
  @Test
  void eachSetHoldsItsMostRecentLines() {
    var random = new Random(1);
    var cache = new Cache(24, 6);
    Map<Integer, List<Long>> recent = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      Long line = random.nextLong(40);
      List<Long> held = recent.computeIfAbsent((int) (line % 4), _ -> new ArrayList<>());
      int set = cache.setOf(line);
      int slot = cache.find(set, line);
      assertThat(slot != Cache.MISS).isEqualTo(held.remove(line));
      if (slot == Cache.MISS) {
        slot = cache.replace(set, line);
        assertThat(cache.note(slot)).isEqualTo(held.size() == 6 ? held.removeFirst() + 1 : 0);
        cache.setNote(slot, line + 1);
      }
      held.add(line);
    }
  }
}
