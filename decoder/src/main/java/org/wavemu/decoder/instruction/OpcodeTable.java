package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One file of opcode rows, as an instruction set sees it. A row is parsed when first needed. */
final class OpcodeTable {
  private final InstructionSet set;
  private final String text;
  private final Map<Integer, Optional<Opcode>> byLineStart = new ConcurrentHashMap<>();

  OpcodeTable(InstructionSet set, String name) {
    this.set = set;
    text = Table.text("opcodes/".concat(name).concat(".txt"));
  }

  /** The opcode with a number in a layout, or null. Only rows that mention the number are read. */
  @Nullable Opcode find(String layout, int number) {
    String word = " 0x".concat(Integer.toHexString(number));
    for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      if (text.charAt(at + word.length()) <= ' ') {
        Opcode opcode = at(text.lastIndexOf('\n', at) + 1);
        if (opcode != null
            && opcode.row().number() == number
            && opcode.row().layout().equals(layout)) {
          return opcode;
        }
      }
    }
    return null;
  }

  List<Opcode> all() {
    List<Opcode> opcodes = new ArrayList<>();
    for (int start = 0; start < text.length(); start = text.indexOf('\n', start) + 1) {
      Opcode opcode = at(start);
      if (opcode != null) {
        opcodes.add(opcode);
      }
    }
    return opcodes;
  }

  private @Nullable Opcode at(int start) {
    return byLineStart.computeIfAbsent(start, this::parse).orElse(null);
  }

  private Optional<Opcode> parse(int start) {
    Row row = Row.parse(text.substring(start, text.indexOf('\n', start)), set.lineage());
    return row == null ? Optional.empty() : Optional.of(new Opcode(set, row));
  }
}
