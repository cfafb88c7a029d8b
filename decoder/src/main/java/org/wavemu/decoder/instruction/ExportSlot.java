package org.wavemu.decoder.instruction;

import java.util.HashMap;
import java.util.Map;
import org.wavemu.decoder.instruction.Operand.Kind;

/** The target and the four sources of an export. Compressed, each register fills two places. */
final class ExportSlot implements Slot {
  private static final int SOURCES = 4;
  private static final Names TARGETS = targets();

  private final Layout layout;

  ExportSlot(Layout layout) {
    this.layout = layout;
  }

  private static Names targets() {
    Map<Integer, String> names = new HashMap<>(Map.of(8, "mrtz", 9, "null", 20, "prim"));
    number(names, "mrt", 0, 8);
    number(names, "pos", 12, 5);
    number(names, "dual_src_blend", 21, 2);
    number(names, "param", 32, 32);
    return new Names(names);
  }

  private static void number(Map<Integer, String> names, String stem, int first, int count) {
    for (int i = 0; i < count; i++) {
      names.put(first + i, stem + i);
    }
  }

  private Field source(int place) {
    return layout.field(Role.source(place).name());
  }

  @Override
  public boolean decode(Decoding in) {
    int enabled = layout.field(".enable").get(in.words());
    in.set(Modifier.EXPORT_ENABLE, enabled);
    in.set(Modifier.EXPORT_TARGET, layout.field(".target").get(in.words()));
    for (int place = 0; place < SOURCES; place++) {
      if ((enabled >> place & 1) != 0) {
        int code = source(in.has(Modifier.COMPRESSED) ? place / 2 : place).get(in.words());
        int index = code - OperandCoding.VGPR;
        in.add(new Operand(Role.source(place), Kind.VGPR, index, 1, ValueType.B32, 0, 0));
      }
    }
    return TARGETS.isLegal(in.get(Modifier.EXPORT_TARGET));
  }

  @Override
  public void print(Instruction instruction, StringBuilder text) {
    TARGETS.print(instruction.get(Modifier.EXPORT_TARGET), text);
    for (int place = 0; place < SOURCES; place++) {
      Operand operand = instruction.find(Role.source(place));
      text.append(place == 0 ? " " : ", ");
      text.append(operand == null ? "off" : RegisterNames.text(operand));
    }
  }

  @Override
  public void assemble(Encoding out) {
    Cursor text = out.text();
    layout.field(".target").put(out.words(), TARGETS.parse(text));
    for (int place = 0; place < SOURCES; place++) {
      text.accept(",");
      if (!text.acceptWord("off")) {
        int column = text.column();
        Operand operand = RegisterNames.parse(text);
        if (operand.kind() != Kind.VGPR || operand.dwords() != 1) {
          throw new AssemblyException(column, "expected a VGPR or 'off'");
        }
        source(place).put(out.words(), operand.index());
        layout.field(".enable").setBit(out.words(), place);
      }
    }
  }

  @Override
  public void finish(Encoding out) {
    int[] words = out.words();
    Field compressed = layout.find("compr");
    if (compressed != null && compressed.get(words) != 0) {
      source(1).put(words, source(2).get(words));
      source(2).put(words, 0);
      source(3).put(words, 0);
      Field enable = layout.field(".enable");
      enable.put(words, (enable.get(words) & 0b0101) * 0b11);
    }
  }
}
