package org.wavemu.kernels.assembly;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.wavemu.decoder.target.Target;
import org.wavemu.kernels.object.CodeObject;

/** What an {@link Assembler} made of a text. */
public final class Assembly {
  private final Unit unit;
  private final String origin;

  Assembly(Unit unit, String origin) {
    this.unit = unit;
    this.origin = origin;
  }

  public Target target() {
    return unit.target;
  }

  public int waveSize() {
    return unit.waveSize;
  }

  /** The bytes of {@code .text}. Fields that refer to other sections are zero. */
  public byte[] code() {
    return text().contents.toArray();
  }

  /** The offsets of the labels in {@link #code}. */
  public Map<String, Integer> labels() {
    Map<String, Integer> labels = new LinkedHashMap<>();
    for (SymbolEntry symbol : unit.symbols.all()) {
      if (symbol.section == text()) {
        labels.put(symbol.name, symbol.offset);
      }
    }
    return labels;
  }

  private OutputSection text() {
    return Objects.requireNonNull(unit.sections.get(Unit.TEXT));
  }

  /**
   * A relocatable object with a line table, which wavemu runs as it is and {@code ld.lld} links.
   */
  public byte[] toElf() {
    return ObjectWriter.write(unit);
  }

  public CodeObject toCodeObject() {
    return CodeObject.parse(toElf(), origin);
  }
}
