package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX11;

import java.util.List;

/** A modifier of one form: its field and its text. Subclasses cover the irregular ones. */
class ModifierSlot {
  final String word;
  final Modifier modifier;
  final Field field;

  ModifierSlot(String word, Modifier modifier, Field field) {
    this.word = word;
    this.modifier = modifier;
    this.field = field;
  }

  /** Returns false if the bits are illegal. */
  boolean decode(Decoding in) {
    in.set(modifier, field.get(in.words()) == 0 ? 0 : 1);
    return true;
  }

  /** Appends a space and the modifier, unless it has its usual value. */
  void print(Instruction instruction, StringBuilder text) {
    if (instruction.has(modifier)) {
      text.append(' ').append(word);
    }
  }

  boolean startsWith(String first) {
    return first.equals(word) || (first.startsWith("no") && first.substring(2).equals(word));
  }

  void putDefault(Encoding out) {
    field.put(out.words(), 0);
  }

  void assemble(Encoding out) {
    field.put(out.words(), out.text().word().equals(word) ? -1 : 0);
  }

  /** Throws if the text may not leave this modifier out. */
  void checkAbsent(Cursor text) {}

  /** A flag that an opcode always has. */
  static final class Forced extends ModifierSlot {
    Forced(String word, Modifier modifier, Field field) {
      super(word, modifier, field);
    }

    @Override
    void putDefault(Encoding out) {
      field.put(out.words(), 1);
    }

    @Override
    boolean decode(Decoding in) {
      in.set(modifier, 1);
      return true;
    }
  }

  /** A second reading of bits that other modifiers write. */
  static final class Unwritten extends ModifierSlot {
    Unwritten(String word, Modifier modifier, Field field) {
      super(word, modifier, field);
    }

    @Override
    boolean decode(Decoding in) {
      in.set(modifier, field.get(in.words()));
      return true;
    }

    @Override
    void print(Instruction instruction, StringBuilder text) {}

    @Override
    boolean startsWith(String first) {
      return false;
    }
  }

  /** A flag written {@code word:1}. Before gfx11, {@code bound_ctrl:0} also sets its flag. */
  static final class Switch extends ModifierSlot {
    Switch(String word, Modifier modifier, Field field) {
      super(word, modifier, field);
    }

    @Override
    void print(Instruction instruction, StringBuilder text) {
      if (instruction.has(modifier)) {
        text.append(' ').append(word).append(":1");
      }
    }

    @Override
    void assemble(Encoding out) {
      out.text().word();
      out.text().expect(":");
      boolean always = modifier == Modifier.BOUND_CTRL && out.target().before(GFX11);
      field.put(out.words(), out.text().integer(0, 1) == 1 || always ? -1 : 0);
    }
  }

  /** A modifier written {@code word:value}. */
  static class Valued extends ModifierSlot {
    /** When the modifier appears in the text. */
    enum Shown {
      NEVER,
      IF_UNUSUAL,
      /** It is always printed, but may be left out of the input. */
      ALWAYS,
      REQUIRED
    }

    final Notation notation;
    final int usual;
    private final Shown shown;
    private final boolean signed;

    Valued(String word, Modifier modifier, Field field, Notation notation, int usual, Shown shown) {
      super(word, modifier, field);
      this.notation = notation;
      this.usual = usual;
      this.shown = shown;
      signed = modifier == Modifier.OFFSET && notation instanceof Numbers.Ranged r && r.least() < 0;
    }

    @Override
    boolean decode(Decoding in) {
      int value = signed ? field.getSigned(in.words()) : field.get(in.words());
      in.set(modifier, value);
      return notation.isLegal(value);
    }

    @Override
    void print(Instruction instruction, StringBuilder text) {
      int value = instruction.get(modifier);
      if (shown == Shown.IF_UNUSUAL ? value != usual : shown != Shown.NEVER) {
        notation.print(value, text.append(' ').append(word).append(':'));
      }
    }

    @Override
    boolean startsWith(String first) {
      return first.equals(word);
    }

    @Override
    void putDefault(Encoding out) {
      field.put(out.words(), usual);
    }

    @Override
    void assemble(Encoding out) {
      out.text().word();
      out.text().expect(":");
      put(out, notation.parse(out.text()));
    }

    void put(Encoding out, int value) {
      field.put(out.words(), value);
    }

    @Override
    void checkAbsent(Cursor text) {
      if (shown == Shown.REQUIRED) {
        throw text.error("expected '" + word + ":'");
      }
    }
  }

  /** A list with a bit for each operand. The field's other bits are left as they are. */
  static final class PerOperand extends Valued {
    private final int mask;

    PerOperand(
        String word, Modifier modifier, Field field, Numbers.BitList list, int usual, Shown shown) {
      super(word, modifier, field, list, usual, shown);
      mask = list.mask();
    }

    @Override
    boolean decode(Decoding in) {
      in.set(modifier, field.get(in.words()) & mask);
      return true;
    }

    @Override
    void putDefault(Encoding out) {
      field.put(out.words(), (field.get(out.words()) & ~mask) | usual);
    }

    @Override
    void put(Encoding out, int value) {
      // Operands written with .h have already set their bits of op_sel.
      int kept = modifier == Modifier.OP_SEL ? -1 : ~mask;
      field.put(out.words(), (field.get(out.words()) & kept) | value);
    }
  }

  /** A modifier whose notation writes its leading word, which depends on its value. */
  static final class Phrase extends Valued {
    private final List<String> words;
    private final boolean required;

    Phrase(
        List<String> words, Modifier modifier, Field field, Notation notation, boolean required) {
      super(
          words.getFirst(),
          modifier,
          field,
          notation,
          0,
          required ? Shown.REQUIRED : Shown.IF_UNUSUAL);
      this.words = words;
      this.required = required;
    }

    @Override
    void print(Instruction instruction, StringBuilder text) {
      if (required || instruction.has(modifier)) {
        notation.print(instruction.get(modifier), text.append(' '));
      }
    }

    @Override
    boolean startsWith(String first) {
      return words.contains(first);
    }

    @Override
    void assemble(Encoding out) {
      put(out, notation.parse(out.text()));
    }
  }
}
