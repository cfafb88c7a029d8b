package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;

/**
 * One way to encode an opcode, with all that decoding, printing and assembling it need.
 *
 * @param spelling the mnemonic with the suffix of this form
 * @param template the instruction with only its identifying bits and opcode number
 * @param slots the operands, in the order of the text
 * @param implied the modifiers that no field holds
 */
record Form(
    Opcode opcode,
    Layout layout,
    Extension extension,
    String spelling,
    Template template,
    List<Slot> slots,
    List<ModifierSlot> modifiers,
    Modifiers implied) {

  /** Writes the bits that are the same in every instruction of a form. */
  static final class Template {
    private final int[] bits;

    Template(int[] bits) {
      this.bits = bits;
    }

    void put(int[] words) {
      for (int i = 0; i < bits.length; i++) {
        words[i] |= bits[i];
      }
    }
  }

  /** Whether the text may lack the destination, as that of an atomic or a load to LDS may. */
  boolean mayOmitResult() {
    return !slots.isEmpty() && slots.getFirst() instanceof OperandSlot first && first.isOmissible();
  }

  Format format() {
    return layout.format();
  }

  boolean isPairHalf() {
    return format() == Format.VOPD || format() == Format.VOPD3;
  }

  /** Reads the modifiers, and then the operands, whose sizes may depend on them. */
  boolean decode(Decoding in) {
    in.start(layout.dwords(), implied);
    for (int i = 0; i < modifiers.size(); i++) {
      if (!modifiers.get(i).decode(in)) {
        return false;
      }
    }
    for (int i = 0; i < slots.size(); i++) {
      if (!slots.get(i).decode(in)) {
        return false;
      }
    }
    return true;
  }

  void print(Instruction instruction, StringBuilder text) {
    text.append(spelling);
    String separator = " ";
    for (int i = 0; i < slots.size(); i++) {
      int before = text.length();
      slots.get(i).print(instruction, text.append(separator));
      if (text.length() == before + separator.length()) {
        text.setLength(before);
      } else {
        separator = ", ";
      }
    }
    int end = text.length();
    for (int i = 0; i < modifiers.size(); i++) {
      modifiers.get(i).print(instruction, text);
    }
    if (slots.isEmpty() && text.length() > end && spelling.equals("tensor_stop")) {
      text.insert(end, ' '); // As LLVM does.
    }
  }

  /** Reads the text after the mnemonic, up to its end or to the {@code ::} of a pair. */
  void assemble(Encoding out) {
    Cursor text = out.text();
    template.put(out.words());
    out.start(this);
    modifiers.forEach(modifier -> modifier.putDefault(out));
    for (Slot slot : slots) {
      slot.assemble(out);
      text.accept(",");
    }
    List<ModifierSlot> unused = new ArrayList<>(modifiers);
    while (!text.atEnd() && !text.sees("::")) {
      ModifierSlot modifier = next(text, unused);
      modifier.assemble(out);
      unused.remove(modifier);
      text.accept(",");
    }
    unused.forEach(modifier -> modifier.checkAbsent(text));
    slots.forEach(slot -> slot.finish(out));
  }

  private ModifierSlot next(Cursor text, List<ModifierSlot> unused) {
    String word = text.peekWord();
    for (ModifierSlot modifier : modifiers) {
      if (modifier.startsWith(word)) {
        if (!unused.contains(modifier)) {
          throw text.error("'" + word + "' is given twice");
        }
        return modifier;
      }
    }
    boolean isModifier = !word.isEmpty() && !RegisterNames.isRegister(text);
    throw text.error(
        isModifier ? spelling + " has no modifier '" + word + "'" : "too many operands");
  }
}
