package org.wavemu.emulator.wave;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names state that a check or a model keeps with each wave or group. Keep it in a constant. Waves
 * and groups are reused, so reset the state when one begins.
 */
public record Attachment<T>(int index, Class<T> type, Supplier<T> initial) {
  private static final AtomicInteger COUNT = new AtomicInteger();

  public static <T> Attachment<T> of(Class<T> type, Supplier<T> initial) {
    return new Attachment<>(COUNT.getAndIncrement(), type, initial);
  }

  /** Something that carries attached state. */
  public abstract static class Holder {
    private @Nullable Object[] states = {};

    /** This holder's own state, made on first use. */
    public final <T> T state(Attachment<T> attachment) {
      int index = attachment.index();
      Object state = index < states.length ? states[index] : null;
      return attachment.type().cast(state != null ? state : attach(attachment));
    }

    private Object attach(Attachment<?> attachment) {
      states = Arrays.copyOf(states, COUNT.get());
      Object state = attachment.initial().get();
      states[attachment.index()] = state;
      return state;
    }
  }
}
