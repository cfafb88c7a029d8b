package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the form that an instruction's bits select. Threads may race to fill it, harmlessly. */
final class OpcodeIndex {
  /** No layout is identified first by more of its top bits than this. */
  private static final int TOP_BITS = 9;

  private static final int TOP_SHIFT = Integer.SIZE - TOP_BITS;
  private static final List<String> SHORT_LAYOUTS = List.of("VOPC", "VOP2", "VOP1", "VINTRP");

  private final InstructionSet set;
  private final Map<String, Group> groups = new ConcurrentHashMap<>();
  private final @Nullable Candidates[] byTopBits = new Candidates[1 << TOP_BITS];

  private record Candidates(List<Group> groups) {}

  private record Found(@Nullable Opcode opcode) {}

  /** The opcodes of one layout, by number. */
  private final class Group {
    private final Layout layout;
    private final @Nullable Field number;
    private final @Nullable Field source;
    private final @Nullable Found[] opcodes;

    Group(Layout layout) {
      this.layout = layout;
      number = layout.find("op");
      boolean extensible = layout.format().isVectorAlu() && layout.dwords() <= 2;
      source = extensible ? layout.find("SRC0") : null;
      opcodes = new Found[number == null ? 1 : 1 << number.width()];
    }

    @Nullable Form find(int[] words) {
      int value = number == null ? 0 : number.get(words);
      Found found = opcodes[value];
      if (found == null) {
        found = new Found(lookUp(layout, value));
        opcodes[value] = found;
      }
      Extension extension = source == null ? Extension.NONE : announcedBy(source.get(words));
      return found.opcode == null ? null : found.opcode.form(layout.format(), extension);
    }
  }

  OpcodeIndex(InstructionSet set) {
    this.set = set;
  }

  private @Nullable Opcode lookUp(Layout layout, int number) {
    Opcode own = set.tableOf(layout).find(layout.name(), number);
    if (own != null || layout.format() != Format.VOP3) {
      return own;
    }
    for (String name : SHORT_LAYOUTS) {
      Layout brief = set.layouts().has(name) ? set.layouts().named(name) : null;
      if (brief != null
          && brief.longOffset() >= 0
          && brief.field("op").holds(number - brief.longOffset())) {
        Opcode opcode = lookUp(brief, number - brief.longOffset());
        if (opcode != null && opcode.hasLongForm()) {
          return opcode;
        }
      }
    }
    return null;
  }

  private static Extension announcedBy(int sourceCode) {
    return switch (sourceCode) {
      case 0xe9, 0xea -> Extension.DPP8;
      case 0xf9 -> Extension.SDWA;
      case 0xfa -> Extension.DPP16;
      default -> Extension.NONE;
    };
  }

  /** The form of an instruction, or of the X or the Y half of a pair; null if there is none. */
  @Nullable Form find(int[] words, boolean secondHalf) {
    List<Group> candidates = candidates(words[0]);
    for (int i = 0; i < candidates.size(); i++) {
      Group group = candidates.get(i);
      if (group.layout.isSecondHalf() == secondHalf && group.layout.matches(words)) {
        Form form = group.find(words);
        if (form != null) {
          return form;
        }
      }
    }
    return null;
  }

  private List<Group> candidates(int word) {
    Candidates known = byTopBits[word >>> TOP_SHIFT];
    if (known == null) {
      List<Group> possible = new ArrayList<>();
      for (Layout layout : set.layouts().startingWith(word)) {
        possible.add(groups.computeIfAbsent(layout.name(), _ -> new Group(layout)));
      }
      known = new Candidates(possible);
      byTopBits[word >>> TOP_SHIFT] = known;
    }
    return known.groups();
  }
}
