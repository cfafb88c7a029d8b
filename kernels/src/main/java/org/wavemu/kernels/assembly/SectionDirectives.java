package org.wavemu.kernels.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.wavemu.kernels.elf.Section.ALLOC;
import static org.wavemu.kernels.elf.Section.EXECUTE;
import static org.wavemu.kernels.elf.Section.WRITE;

import java.util.ArrayDeque;
import java.util.Deque;
import org.wavemu.kernels.elf.Section;

/** The directives that choose the current section. */
final class SectionDirectives {
  private final Unit unit;
  private final Deque<OutputSection> pushed = new ArrayDeque<>();
  private OutputSection previous;

  SectionDirectives(Unit unit) {
    this.unit = unit;
    previous = unit.section;
  }

  /** Carries out a directive, and tells whether it is one of these. */
  boolean apply(String directive, Cursor cursor) {
    switch (directive) {
      case ".text", ".data", ".rodata", ".bss" -> enter(standard(directive, cursor.place()));
      case ".section" -> enter(described(cursor));
      case ".previous" -> enter(previous);
      case ".pushsection" -> {
        pushed.push(unit.section);
        enter(described(cursor));
      }
      case ".popsection" -> {
        if (pushed.isEmpty()) {
          throw cursor.error(".popsection without .pushsection");
        }
        enter(pushed.pop());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void enter(OutputSection section) {
    previous = unit.section;
    unit.section = section;
  }

  OutputSection standard(String name, Place place) {
    return unit.section(name, typeByName(name), flagsByName(name), place);
  }

  /** Reads {@code name, "flags", @type}. Groups and merging, which may follow, are not kept. */
  private OutputSection described(Cursor cursor) {
    Place place = cursor.place();
    String name = cursor.peek() == '"' ? cursor.name() : cursor.field();
    if (name.isEmpty()) {
      throw place.error("expected the name of a section");
    }
    int flags = flagsByName(name);
    if (cursor.accept(",") && cursor.peek() == '"') {
      String letters = new String(cursor.quoted(), UTF_8);
      flags |= letters.contains("a") ? ALLOC : 0;
      flags |= letters.contains("w") ? WRITE : 0;
      flags |= letters.contains("x") ? EXECUTE : 0;
    }
    int type = cursor.rest().contains("@nobits") ? Section.NOBITS : typeByName(name);
    return unit.section(name, type, flags, place);
  }

  private static int typeByName(String name) {
    return stem(name).equals(".bss") ? Section.NOBITS : Section.PROGBITS;
  }

  private static int flagsByName(String name) {
    return switch (stem(name)) {
      case ".text" -> ALLOC | EXECUTE;
      case ".data", ".bss" -> ALLOC | WRITE;
      case ".rodata" -> ALLOC;
      default -> 0;
    };
  }

  private static String stem(String name) {
    int dot = name.indexOf('.', 1);
    return dot < 0 ? name : name.substring(0, dot);
  }
}
