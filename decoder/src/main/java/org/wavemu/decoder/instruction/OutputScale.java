package org.wavemu.decoder.instruction;

import java.util.List;

/** The notation of {@link Modifier#OMOD}. */
final class OutputScale implements Notation {
  private static final List<String> TEXTS = List.of("mul:1", "mul:2", "mul:4", "div:2");

  @Override
  public void print(int value, StringBuilder text) {
    text.append(TEXTS.get(value));
  }

  @Override
  public int parse(Cursor text) {
    int column = text.column();
    String word = text.word();
    text.expect(":");
    int factor = text.integer(1, 4);
    int value = factor == 1 ? 0 : TEXTS.indexOf(word + ":" + factor);
    if (value < 0) {
      throw new AssemblyException(column, "expected mul:2, mul:4 or div:2");
    }
    return value;
  }
}
