package org.wavemu.decoder;

/**
 * A mistake in what the user supplied. The message names its cause and place, and is all they see.
 */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
