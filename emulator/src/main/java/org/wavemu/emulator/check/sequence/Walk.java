package org.wavemu.emulator.check.sequence;

import java.util.ArrayList;
import java.util.List;

/**
 * One pass over instructions that share an EXEC mask, of which only the first may be a flat load.
 *
 * <p>A ledger cannot hold lane masks, or no two would be equal. It holds the number of a place in
 * which each wave keeps its own mask.
 */
public final class Walk {
  /** In place of lanes, for what concerns the wave as a whole. */
  public static final int WHOLE_WAVE = -1;

  /** The places come in threes: EXEC, then its lanes that went to LDS, then the rest. */
  static final int PLACES = 63;

  private final Route route;
  private final int place;
  private final List<Suspicion> suspicions = new ArrayList<>();
  private boolean keepsLanes;

  /** A pass from these ledgers, whose flat load, if it has one, took this route. */
  public Walk(List<Ledger> ledgers, Route route) {
    long inUse = masksInUse(ledgers);
    int free = 0;
    while (free < PLACES && (inUse >>> free & 7) != 0) {
      free += 3;
    }
    this.place = free < PLACES ? free : WHOLE_WAVE;
    this.route = route;
  }

  static long masksInUse(List<Ledger> ledgers) {
    long inUse = 0;
    for (Ledger ledger : ledgers) {
      inUse |= ledger.masksInUse();
    }
    return inUse;
  }

  /** The ledgers after these instructions. */
  public List<Ledger> over(List<Operation> operations, List<Ledger> ledgers) {
    Ledger[] current = ledgers.toArray(new Ledger[0]);
    for (Operation operation : operations) {
      for (int i = 0; i < current.length; i++) {
        current[i] = current[i].after(operation, this);
      }
    }
    return List.of(current);
  }

  public Route route() {
    return route;
  }

  /** Has the wave keep the active lanes that took a route, and tells in which place. */
  public int lanes(Route taken) {
    if (place == WHOLE_WAVE) {
      return WHOLE_WAVE;
    }
    keepsLanes = true;
    return route != Route.BOTH || taken == Route.BOTH
        ? place
        : place + (taken == Route.LDS ? 1 : 2);
  }

  public void suspect(Suspicion suspicion) {
    suspicions.add(suspicion);
  }

  /** What has been suspected, in the order of the instructions. */
  public List<Suspicion> suspicions() {
    return List.copyOf(suspicions);
  }

  /** The first of the places that the wave must fill, or {@link #WHOLE_WAVE} for none. */
  int placeToFill() {
    return keepsLanes ? place : WHOLE_WAVE;
  }
}
