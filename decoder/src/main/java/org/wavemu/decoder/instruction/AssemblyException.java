package org.wavemu.decoder.instruction;

import org.wavemu.decoder.InputException;

/** A mistake in the text of one instruction. The message is its cause alone. */
public final class AssemblyException extends InputException {
  private static final long serialVersionUID = 1;

  private final int column;

  public AssemblyException(int column, String cause) {
    super(cause);
    this.column = column;
  }

  /** Assembling tries forms until one fits, and a stack trace would be most of the cost. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  /** Where the mistake starts in the text that was given, counted from 1. */
  public int column() {
    return column;
  }
}
