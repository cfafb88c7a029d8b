package org.wavemu.emulator.timing.issue;

import org.wavemu.decoder.instruction.AluDelay;

/** What a wave's last {@code s_delay_alu} asks of the instructions after it. */
final class AluDelays {
  private static final int FIRST_TRANS = 5;
  private static final int ACCUMULATE = 8;

  private final Recent vectorResults = new Recent(4);
  private final Recent transResults = new Recent(4);
  private long lastScalar;
  private int first;
  private int second;
  private int untilSecond;

  void expect(AluDelay delay) {
    first = delay.first();
    second = delay.second();
    untilSecond = delay.skip();
  }

  /** The cycle until which the next instruction is held. */
  long until() {
    return Math.max(until(first), untilSecond == 0 ? until(second) : 0);
  }

  private long until(int id) {
    if (id == 0 || id == ACCUMULATE) {
      return 0;
    } else if (id > ACCUMULATE) {
      return lastScalar + 1 + (id - ACCUMULATE);
    }
    return id < FIRST_TRANS ? vectorResults.before(id - 1) : transResults.before(id - FIRST_TRANS);
  }

  /** Notes an instruction, and when its result is there. */
  void issued(Unit unit, long time, long result) {
    first = 0;
    if (untilSecond-- <= 0) {
      untilSecond = 0;
      second = 0;
    }
    if (unit == Unit.TRANSCENDENTAL) {
      transResults.add(result);
    } else if (unit.isVectorAlu()) {
      vectorResults.add(result);
    } else if (unit == Unit.SCALAR) {
      lastScalar = time;
    }
  }
}
