package org.wavemu.emulator.timing.trace;

/** One instruction of one group touching a line that the {@link Census} follows. */
public final class Touch {
  final long line;
  final int pc;
  final long group;
  final Request.Kind kind;
  final boolean fresh;

  /** How many instructions the wave had run. */
  final long executed;

  /** Later touches that came so soon that they are sure to hit. */
  int repeats;

  /** When it happens on the GPU, counted in fillings of the whole device. */
  double time;

  Touch(long line, int pc, long group, Request.Kind kind, boolean fresh, long executed) {
    this.line = line;
    this.pc = pc;
    this.group = group;
    this.kind = kind;
    this.fresh = fresh;
    this.executed = executed;
  }
}
