package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The notations of hardware registers, messages and modes. */
final class ControlNotations {
  private static final int MOST = 0xffff;

  private ControlNotations() {}

  /** {@code hwreg(name, offset, width)}. */
  record Register(InstructionSet set) implements Notation {
    @Override
    public void print(int value, StringBuilder text) {
      HardwareRegister register = HardwareRegister.unpack(value);
      set.symbols("HWREG").print(register.id(), text.append("hwreg("));
      if (register.offset() != 0 || register.width() != Integer.SIZE) {
        text.append(", ").append(register.offset()).append(", ").append(register.width());
      }
      text.append(')');
    }

    @Override
    public int parse(Cursor text) {
      if (!text.acceptCall("hwreg")) {
        return text.integer(0, MOST);
      }
      int id = id(text);
      int offset = 0;
      int width = Integer.SIZE;
      if (text.accept(",")) {
        offset = text.integer(0, Integer.SIZE - 1);
        text.expect(",");
        width = text.integer(1, Integer.SIZE);
      }
      text.expect(")");
      return new HardwareRegister(id, offset, width).pack();
    }

    /** gfx12 put {@code WAVE_} into most names and gfx10 split HW_ID, but old names still serve. */
    private int id(Cursor text) {
      Names names = set.symbols("HWREG");
      int renamed = names.value(text.peekWord().replace("HW_REG_", "HW_REG_WAVE_"));
      renamed = renamed < 0 ? names.value(text.peekWord() + "1") : renamed;
      if (renamed < 0 || names.value(text.peekWord()) >= 0) {
        return names.parseOrNumber(text, 63);
      }
      text.word();
      return renamed;
    }
  }

  /** {@code sendmsg(message, operation, stream)}. */
  record Send(InstructionSet set, int most) implements Notation {
    private static final int GS = 2;
    private static final int GS_DONE = 3;
    private static final int SYSTEM = 15;
    private static final int HOST_TRAP_ACK = 3;
    private static final Names NO_OPERATIONS = Names.counting("", "");
    private static final Names GS_OPERATIONS = Names.counting("GS_OP_", "NOP CUT EMIT EMIT_CUT");
    private static final Names SYSTEM_OPERATIONS =
        Names.counting("SYSMSG_OP_", "NONE ECC_ERR_INTERRUPT REG_RD HOST_TRAP_ACK TTRACE_PC");

    private Names operations(int id) {
      boolean geometry = (id == GS || id == GS_DONE) && set.target().before(GFX11);
      return geometry ? GS_OPERATIONS : id == SYSTEM ? SYSTEM_OPERATIONS : NO_OPERATIONS;
    }

    private boolean hasStream(Message message) {
      return message.id() != SYSTEM && message.operation() != 0;
    }

    private boolean isNamed(Message message) {
      int operation = message.operation();
      boolean withdrawn =
          operation == HOST_TRAP_ACK && message.id() == SYSTEM && set.target().atLeast(GFX9);
      boolean known =
          operation == 0
              ? message.id() == GS_DONE || !operations(message.id()).isLegal(0)
              : operations(message.id()).isLegal(operation) && !withdrawn;
      return known
          && set.symbols("MESSAGE").isLegal(message.id())
          && (message.stream() == 0 || hasStream(message));
    }

    @Override
    public void print(int value, StringBuilder text) {
      Message message = Message.unpack(set.target(), value);
      var parts = new StringJoiner(", ", "sendmsg(", ")");
      if (isNamed(message)) {
        parts.add(set.symbols("MESSAGE").name(message.id()));
        String operation = operations(message.id()).name(message.operation());
        if (operation != null) {
          parts.add(operation);
        }
        text.append(hasStream(message) ? parts.add(Integer.toString(message.stream())) : parts);
      } else if (message.pack() == value) {
        text.append(parts.add(message.id() + ", " + message.operation() + ", " + message.stream()));
      } else {
        text.append(value);
      }
    }

    @Override
    public int parse(Cursor text) {
      if (!text.acceptCall("sendmsg")) {
        return text.integer(0, most);
      }
      int id = set.symbols("MESSAGE").parseOrNumber(text, Message.unpack(set.target(), -1).id());
      int operation = text.accept(",") ? operations(id).parseOrNumber(text, 7) : 0;
      int stream = text.accept(",") ? text.integer(0, 3) : 0;
      text.expect(")");
      return new Message(id, operation, stream).pack();
    }
  }

  /** {@code gpr_idx(SRC0,DST)}. */
  static final class IndexMode implements Notation {
    private static final int OPERANDS = 4;
    private static final Names NAMES = Names.counting("", "SRC0 SRC1 SRC2 DST");

    @Override
    public void print(int value, StringBuilder text) {
      if (value >> OPERANDS != 0) {
        Constants.printHex(value, text);
        return;
      }
      var names = new StringJoiner(",", "gpr_idx(", ")");
      for (int bit = 0; bit < OPERANDS; bit++) {
        if ((value >> bit & 1) != 0) {
          names.add(NAMES.name(bit));
        }
      }
      text.append(names);
    }

    @Override
    public int parse(Cursor text) {
      if (!text.acceptCall("gpr_idx")) {
        return text.integer(0, (1 << OPERANDS) - 1);
      }
      int value = 0;
      while (!text.accept(")")) {
        value |= 1 << NAMES.parse(text);
        text.accept(",");
      }
      return value;
    }
  }

  /** {@code UC_VERSION_GFX11|UC_VERSION_W32_BIT}. */
  static final class Version implements Notation {
    private static final int NUMBER = 0xff;
    private static final List<Integer> FLAGS = List.of(1 << 13, 1 << 14, 1 << 15);
    private static final Names NAMES =
        new Names(
            Map.of(
                0,
                "UC_VERSION_GFX7",
                4,
                "UC_VERSION_GFX10",
                6,
                "UC_VERSION_GFX11",
                9,
                "UC_VERSION_GFX12",
                1 << 13,
                "UC_VERSION_W64_BIT",
                1 << 14,
                "UC_VERSION_W32_BIT",
                1 << 15,
                "UC_VERSION_MDP_BIT"));

    @Override
    public void print(int value, StringBuilder text) {
      if ((value & (FLAGS.getFirst() - 1)) > NUMBER) {
        Constants.printHex(value, text);
        return;
      }
      text.repeat('(', Math.max(Integer.bitCount(value & ~NUMBER) - 1, 0));
      NAMES.print(value & NUMBER, text);
      for (int flag : FLAGS) {
        if ((value & flag) != 0) {
          text.append('|').append(NAMES.name(flag)).append(value >= 2 * flag ? ")" : "");
        }
      }
    }

    @Override
    public int parse(Cursor text) {
      int column = text.column();
      String expression = text.expression(/* endsAtBar= */ false);
      int value = 0;
      for (String term : Table.split(expression.replaceAll("[()\\s]", ""), '|')) {
        int named = NAMES.value(term);
        long number = named >= 0 ? named : text.evaluate(term, column).orElse(Long.MAX_VALUE);
        if (number < Short.MIN_VALUE || number > MOST) {
          throw new AssemblyException(column, "'" + term + "' is not part of a version");
        }
        value |= (int) number;
      }
      return value;
    }
  }
}
