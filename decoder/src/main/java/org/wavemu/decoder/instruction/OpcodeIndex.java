package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the form that an instruction's bits select. Threads may race to fill it, harmlessly. */
final class OpcodeIndex {
  private static final int TOP_BITS = 9;
  private static final int TOP_SHIFT = Integer.SIZE - TOP_BITS;

  private final InstructionSet set;
  private final List<Group> groups = new ArrayList<>();
  private final @Nullable Candidates[] byTopBits = new Candidates[1 << TOP_BITS];

  private record Candidates(List<Group> groups) {}

  /** The opcodes of one layout, by number. */
  private final class Group {
    private final Layout layout;
    private final @Nullable Field number;
    private final @Nullable Field source;
    private volatile @Nullable Opcode @Nullable [] opcodes;

    Group(Layout layout) {
      this.layout = layout;
      number = layout.find("op");
      boolean extensible = layout.format().isVectorAlu() && layout.dwords() <= 2;
      source = extensible ? layout.find("SRC0") : null;
    }

    @Nullable Form find(int[] words) {
      @Nullable Opcode[] known = opcodes;
      if (known == null) {
        known = load();
        opcodes = known;
      }
      Opcode opcode = known[number == null ? 0 : number.get(words)];
      Extension extension = source == null ? Extension.NONE : announcedBy(source.get(words));
      return opcode == null ? null : opcode.form(layout.format(), extension);
    }

    private @Nullable Opcode[] load() {
      var known = new Opcode[number == null ? 1 : 1 << number.width()];
      for (Group group : groups) {
        boolean promoted = layout.format() == Format.VOP3 && group.layout.longOffset() >= 0;
        if (group == this || promoted) {
          for (Opcode opcode : set.opcodesNear(group.layout)) {
            if (opcode.layout() == group.layout && (!promoted || opcode.hasLongForm())) {
              known[opcode.row().number() + (promoted ? group.layout.longOffset() : 0)] = opcode;
            }
          }
        }
      }
      return known;
    }
  }

  OpcodeIndex(InstructionSet set, Collection<Layout> layouts) {
    this.set = set;
    for (Layout layout : layouts) {
      int at = 0;
      while (at < groups.size() && groups.get(at).layout.specificity() >= layout.specificity()) {
        at++;
      }
      groups.add(at, new Group(layout));
    }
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
      for (Group group : groups) {
        if (group.layout.mayStartWith(word, -1 << TOP_SHIFT)) {
          possible.add(group);
        }
      }
      known = new Candidates(possible);
      byTopBits[word >>> TOP_SHIFT] = known;
    }
    return known.groups();
  }
}
