package org.wavemu.emulator.check.sequence;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.check.sequence.States.State;

/**
 * A block's instructions up to its next flat load, and what they made of each state met so far.
 *
 * <p>Threads read the table with no lock. A transition is immutable, so the worst that a stale read
 * does is to work one out again.
 */
@SuppressWarnings("ReferenceEquality") // States are interned.
final class Segment {
  private static final int FIRST_SIZE = 4;
  private static final int LARGEST_SIZE = 4096;

  private final States states;
  private final List<Operation> operations;
  private final Route route;
  private final Map<Route, Segment> following;
  private @Nullable Transition[] table = new Transition[FIRST_SIZE];
  private int count;

  /**
   * What the instructions do to a wave in one state.
   *
   * @param place where the wave must keep its lanes, if it must
   * @param simple whether both states are listed, nothing is suspected and no segment follows
   */
  record Transition(State from, State to, int place, List<Suspicion> suspicions, boolean simple) {}

  /** A segment whose first instruction took a route, followed by one for each route of the next. */
  Segment(States states, List<Operation> operations, Route route, Map<Route, Segment> following) {
    this.states = states;
    this.operations = operations;
    this.route = route;
    this.following = following;
  }

  States states() {
    return states;
  }

  Segment following(Route taken) {
    return Objects.requireNonNull(following.get(taken));
  }

  Transition from(State state) {
    @Nullable Transition[] known = table;
    Transition found = known[state.number() & (known.length - 1)];
    return found != null && found.from == state ? found : search(state);
  }

  private Transition search(State state) {
    @Nullable Transition[] known = table;
    Transition found = known[placeOf(state, known)];
    return found != null && found.from == state ? found : remember(walk(state));
  }

  private Transition walk(State state) {
    var walk = new Walk(state.ledgers(), route);
    State after = states.of(walk.over(operations, state.ledgers()));
    List<Suspicion> suspicions = walk.suspicions();
    boolean lanesMatter =
        !suspicions.isEmpty()
            || (Walk.masksInUse(after.ledgers()) & ~Walk.masksInUse(state.ledgers())) != 0;
    boolean simple =
        state.isListed() && after.isListed() && suspicions.isEmpty() && following.isEmpty();
    return new Transition(
        state, after, lanesMatter ? walk.placeToFill() : Walk.WHOLE_WAVE, suspicions, simple);
  }

  private synchronized Transition remember(Transition transition) {
    if (2 * count >= table.length) {
      @Nullable Transition[] larger = new Transition[Math.min(4 * table.length, LARGEST_SIZE)];
      count = 0;
      if (larger.length > table.length) {
        for (Transition old : table) {
          if (old != null) {
            put(old, larger);
          }
        }
      }
      table = larger;
    }
    put(transition, table);
    return transition;
  }

  private void put(Transition transition, @Nullable Transition[] into) {
    into[placeOf(transition.from, into)] = transition;
    count++;
  }

  /** The place of a state's transition, or the free one where it belongs. Half are always free. */
  private static int placeOf(State state, @Nullable Transition[] known) {
    for (int place = state.number(); ; place++) {
      Transition there = known[place & (known.length - 1)];
      if (there == null || there.from == state) {
        return place & (known.length - 1);
      }
    }
  }
}
