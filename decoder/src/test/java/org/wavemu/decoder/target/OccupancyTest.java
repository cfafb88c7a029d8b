package org.wavemu.decoder.target;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wavemu.decoder.target.Occupancy.Limit;

class OccupancyTest {
  @Test
  void tellsHowManyVgprsFewerWouldRaiseIt() {
    var occupancy =
        new Occupancy(Target.named("gfx900"), new ResourceUse(64, false, 256, 20, 70, 0));

    assertThat(occupancy.wavesPerSimd()).isEqualTo(3);
    assertThat(occupancy.limitedBy()).containsExactly(Limit.VGPRS);
    assertThat(occupancy.savingToRaise(Limit.VGPRS)).isEqualTo(6);
  }

  @Test
  void noGroupFitsWhenItsWavesNeedMoreRegistersThanTheUnitHas() {
    var use = new ResourceUse(64, false, 1024, 20, 65, 0);

    assertThat(new Occupancy(Target.named("gfx900"), use).groupsPerComputeUnit()).isZero();
  }

  @Test
  void theSavingIsTheLeastThatRaisesIt() {
    var random = new Random(1);
    for (Target target : Target.all()) {
      int size = 1 + random.nextInt(1024);
      int lds = 20_000 + random.nextInt(12_000);
      int saving = withLds(target, size, lds).savingToRaise(Limit.LDS);
      int waves = withLds(target, size, lds).wavesAllowedBy(Limit.LDS);

      if (waves == target.maxWavesPerSimd()) {
        assertThat(saving).isZero();
      } else {
        assertThat(withLds(target, size, lds - saving).wavesAllowedBy(Limit.LDS))
            .isGreaterThan(waves);
        assertThat(withLds(target, size, lds - saving + 1).wavesAllowedBy(Limit.LDS))
            .isEqualTo(waves);
      }
    }
  }

  private static Occupancy withLds(Target target, int size, int lds) {
    return new Occupancy(target, new ResourceUse(target.defaultWaveSize(), false, size, 8, 8, lds));
  }
}
