package org.wavemu.memory.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BanksTest {
  /** The rule of the ISA manuals: 32 banks of a dword, with half a wave64 served at a time. */
  @ParameterizedTest
  @CsvSource({
    "4, 4, true, 2",
    "4, 0, true, 2",
    "4, 0, false, 64",
    "4, 8, true, 4",
    "4, 128, true, 64",
    "4, 132, true, 2",
    "1, 1, true, 2",
    "8, 8, true, 4",
    "16, 16, true, 8",
    "12, 16, true, 8",
    "16, 128, true, 64"
  })
  void aStrideTakesAsLongAsItsBusiestBank(int bytes, int stride, boolean broadcast, int cycles) {
    var banks = new Banks(32);
    long[] addresses = LongStream.range(0, 64).map(lane -> lane * stride).toArray();
    assertThat(banks.cycles(addresses, -1, bytes, banks.lanesAtOnce(bytes), broadcast))
        .isEqualTo(cycles);
  }

  @Test
  void randomDwordsTakeACycleForEachDistinctOneInABank() {
    var random = new Random(2);
    var banks = new Banks(32);
    for (int round = 0; round < 300; round++) {
      long[] addresses = random.longs(32, 0, 200).map(word -> 4 * word).toArray();
      long lanes = Integer.toUnsignedLong(random.nextInt());
      Map<Long, Long> depths =
          IntStream.range(0, 32)
              .filter(lane -> (lanes >> lane & 1) != 0)
              .mapToObj(lane -> addresses[lane] / 4)
              .distinct()
              .collect(Collectors.groupingBy(word -> word % 32, Collectors.counting()));
      assertThat(banks.cycles(addresses, lanes, 4, 32, true))
          .isEqualTo(Collections.max(depths.values()).intValue());
    }
  }
}
