package org.wavemu.decoder.instruction;

import java.util.OptionalLong;

/** A number that stands among the operands, and is kept as a modifier. */
record ImmediateSlot(Modifier modifier, Field field, Notation notation) implements Slot {
  private static final int MOST = 0xffff;

  /** The slot for a word of a signature. */
  static Slot of(String word, InstructionSet set, Layout layout) {
    if (word.equals("attr")) {
      return new Attribute(layout.field(".attr"), layout.field(".channel"));
    } else if (word.equals("param")) {
      Names parameters = Names.counting("p", "10 20 0");
      return new ImmediateSlot(Modifier.PARAMETER, layout.field(".param"), parameters);
    }
    Field field = layout.field(".imm");
    int most = (1 << field.width()) - 1;
    int least = most == MOST ? Short.MIN_VALUE : 0;
    Notation notation =
        switch (word) {
          case "int" -> new Numbers.Ranged(least, most, 64);
          case "hex" -> new Numbers.Ranged(least, most, -1);
          case "decimal", "label", "code" -> new Numbers.Ranged(least, most, most);
          case "waitcnt" -> new WaitNotations.Counts(set.target());
          case "depctr" -> new WaitNotations.Dependencies(set.target());
          case "delay" -> new WaitNotations.Delay();
          case "hwreg" -> new ControlNotations.Register(set);
          case "sendmsg" -> new ControlNotations.Send(set, most);
          case "gpr_idx" -> new ControlNotations.IndexMode();
          case "version" -> new ControlNotations.Version();
          default -> throw new IllegalArgumentException(word);
        };
    var slot = new ImmediateSlot(Modifier.SIMM16, field, notation);
    return word.equals("label")
        ? new Branch(slot)
        : word.equals("code") ? new Omissible(slot) : slot;
  }

  @Override
  public boolean decode(Decoding in) {
    int value = field.get(in.words());
    in.set(modifier, value);
    return notation.isLegal(value);
  }

  @Override
  public void print(Instruction instruction, StringBuilder text) {
    notation.print(instruction.get(modifier), text);
  }

  @Override
  public void assemble(Encoding out) {
    field.put(out.words(), notation.parse(out.text()));
  }

  /** A branch's offset in dwords, or a label. */
  private record Branch(ImmediateSlot offset) implements Slot {
    @Override
    public boolean decode(Decoding in) {
      return offset.decode(in);
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      offset.print(instruction, text);
    }

    @Override
    public void assemble(Encoding out) {
      int column = out.text().column();
      String expression = out.text().expression(/* endsAtBar= */ false);
      OptionalLong value = out.text().evaluate(expression, column);
      if (value.isEmpty()) {
        out.putBranch(expression, column);
      } else if (value.getAsLong() < Short.MIN_VALUE || value.getAsLong() > MOST) {
        throw new AssemblyException(column, "a branch offset has 16 bits");
      }
      offset.field.put(out.words(), (int) value.orElse(0));
    }
  }

  /** A number that is not written when it is zero. */
  private record Omissible(ImmediateSlot number) implements Slot {
    @Override
    public boolean decode(Decoding in) {
      return number.decode(in);
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      if (instruction.has(number.modifier)) {
        number.print(instruction, text);
      }
    }

    @Override
    public void assemble(Encoding out) {
      if (!out.text().atEnd()) {
        number.assemble(out);
      }
    }
  }

  /** An attribute and its channel, as in {@code attr3.y}. */
  private record Attribute(Field number, Field channel) implements Slot {
    private static final String CHANNELS = "xyzw";

    @Override
    public boolean decode(Decoding in) {
      in.set(Modifier.ATTRIBUTE, number.get(in.words()));
      in.set(Modifier.CHANNEL, channel.get(in.words()));
      return true;
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      text.append("attr").append(instruction.get(Modifier.ATTRIBUTE)).append('.');
      text.append(CHANNELS.charAt(instruction.get(Modifier.CHANNEL)));
    }

    @Override
    public void assemble(Encoding out) {
      String word = out.text().peekWord();
      if (!word.matches("attr([1-5]?\\d|6[0-3])\\.[xyzw]")) {
        throw out.text().error("expected an attribute, from attr0.x to attr63.w");
      }
      out.text().word();
      number.put(out.words(), Integer.parseInt(word, "attr".length(), word.length() - 2, 10));
      channel.put(out.words(), CHANNELS.indexOf(word.charAt(word.length() - 1)));
    }
  }
}
