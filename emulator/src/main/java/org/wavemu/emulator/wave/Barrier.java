package org.wavemu.emulator.wave;

/** A barrier that waves signal, and later wait for. {@code s_barrier} does both at once. */
public final class Barrier {
  /** Hears how waves meet at a barrier, for a check on the order of their work. */
  public interface Listener {
    /** A wave has signalled, or has left for good. */
    default void arrived(Wave wave) {}

    default void completed() {}

    /** A wave's wait is over. */
    default void passed(Wave wave) {}
  }

  private static final Listener DEAF = new Listener() {};

  private final Wave[] waves;
  private final int[] waitingAt;
  private Listener listener = DEAF;
  private int expected;
  private int signals;
  private int completions;

  // Masks with a bit for each wave of the group.
  private int members;
  private int signalled;
  private int waiting;
  private int released;

  Barrier(Wave[] waves) {
    this.waves = waves;
    this.waitingAt = new int[waves.length];
  }

  void reset(int expected, int members) {
    this.members = members;
    waiting = 0;
    released = 0;
    completions = 0;
    expect(expected);
  }

  public void listen(Listener chosen) {
    listener = chosen;
  }

  /** Sets how many signals complete the barrier, and forgets those given so far. */
  public void expect(int count) {
    expected = count;
    signals = 0;
    signalled = 0;
  }

  public int expected() {
    return expected;
  }

  /** The signals given since the barrier last completed. */
  public int signals() {
    return signals;
  }

  /** How often the barrier has completed. */
  public int completions() {
    return completions;
  }

  /** Has a wave hear of this barrier's completions. */
  public void join(Wave wave) {
    members |= bit(wave);
    released &= ~bit(wave);
  }

  public boolean hasMember(Wave wave) {
    return (members & bit(wave)) != 0;
  }

  /** Stops telling a wave of completions, as when it joins another barrier. */
  public void forget(Wave wave) {
    members &= ~bit(wave);
  }

  /** Takes a wave out of the count. */
  public void leave(Wave wave) {
    listener.arrived(wave);
    forget(wave);
    expected--;
    if ((signalled & bit(wave)) != 0) {
      signals--;
    }
    completeIfDue();
  }

  public void signal(Wave wave) {
    listener.arrived(wave);
    signals++;
    signalled |= bit(wave);
    completeIfDue();
  }

  /** Holds a wave after the running block, unless the barrier completed since its last wait. */
  public void await(Wave wave, int pc) {
    if ((released & bit(wave)) != 0) {
      released &= ~bit(wave);
      listener.passed(wave);
    } else {
      waiting |= bit(wave);
      waitingAt[wave.index()] = pc;
      wave.setStatus(Wave.Status.AT_BARRIER);
    }
  }

  /** The pc at which a wave waits for this barrier, or -1 if it does not. */
  public int waitingAt(Wave wave) {
    return (waiting & bit(wave)) != 0 ? waitingAt[wave.index()] : -1;
  }

  private void completeIfDue() {
    if (signals == 0 || signals < expected) {
      return;
    }
    completions++;
    listener.completed();
    expect(expected);
    released |= members & ~waiting;
    for (; waiting != 0; waiting &= waiting - 1) {
      Wave wave = waves[Integer.numberOfTrailingZeros(waiting)];
      wave.setStatus(Wave.Status.READY);
      listener.passed(wave);
    }
  }

  private static int bit(Wave wave) {
    return 1 << wave.index();
  }
}
