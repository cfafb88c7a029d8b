package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX7;
import static org.wavemu.decoder.target.Generation.GFX8;
import static org.wavemu.decoder.target.Generation.GFX9;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand.Kind;
import org.wavemu.decoder.target.Target;

/** The offset of a scalar access: a number, a register, or from gfx9 both. */
final class ScalarOffsetSlot implements Slot {
  private final OperandCoding register;
  private final Target target;
  private final Field offset;
  private final @Nullable Field hasOffset;
  private final @Nullable Field hasRegister;

  /** False in prefetches, where the register is an operand of its own. */
  private final boolean includesRegister;

  /** The bytes in a unit of the offset field, which counts dwords before gfx8. */
  private final int unit;

  ScalarOffsetSlot(Layout layout, OperandCoding register, boolean includesRegister) {
    this.register = register;
    this.includesRegister = includesRegister;
    target = register.target();
    offset = layout.field(".offset");
    hasOffset = layout.find(".has_offset");
    hasRegister = layout.find(".has_soffset");
    unit = target.atLeast(GFX8) ? 1 : Integer.BYTES;
  }

  private boolean takesLiteral() {
    return target.atLeast(GFX7) && target.before(GFX8);
  }

  @Override
  public boolean decode(Decoding in) {
    int[] words = in.words();
    boolean numbered = hasOffset == null || hasOffset.get(words) != 0;
    if (!numbered && takesLiteral() && offset.get(words) == Constants.LITERAL) {
      in.set(Modifier.OFFSET, (int) in.literal(false) * unit);
      return true;
    } else if (numbered) {
      in.set(
          Modifier.OFFSET,
          unit * (target.atLeast(GFX9) ? offset.getSigned(words) : offset.get(words)));
    }
    if (hasOffset == null || (hasRegister != null && hasRegister.get(words) != 0)) {
      in.set(
          Modifier.SHOWS_OFFSET, numbered && (hasOffset != null || target.atLeast(GFX12)) ? 1 : 0);
      return !includesRegister || addRegister(register.field().get(words), in);
    }
    return numbered || addRegister(offset.get(words) & 0x7f, in);
  }

  private boolean addRegister(int code, Decoding in) {
    Operand operand = register.decode(code, 1, 0, in);
    return (operand != null && operand.kind() == Kind.NULL) || in.add(operand);
  }

  @Override
  public void print(Instruction instruction, StringBuilder text) {
    Operand operand = includesRegister ? instruction.find(Role.SOFFSET) : null;
    int bytes = instruction.get(Modifier.OFFSET);
    if (operand != null) {
      RegisterNames.print(operand, text);
      if (bytes == 0 && !instruction.has(Modifier.SHOWS_OFFSET)) {
        return;
      }
      text.append(" offset:");
    } else if (bytes == 0 && hasOffset == null && target.before(GFX12)) {
      text.append("null");
      return;
    }
    long number = unit == 1 ? bytes : Integer.toUnsignedLong(bytes) / unit;
    Constants.printHex(Math.abs(number), text.append(number < 0 ? "-" : ""));
  }

  @Override
  public void assemble(Encoding out) {
    Cursor text = out.text();
    int[] words = out.words();
    if (!includesRegister || !RegisterNames.isRegister(text)) {
      if (hasOffset == null) {
        register.field().put(words, register.nullCode());
      }
      putNumber(out);
      return;
    }
    int column = text.column();
    Operand operand = RegisterNames.parse(text);
    if (operand.dwords() != 1) {
      throw new AssemblyException(column, "expected one scalar register");
    }
    int code = register.encode(operand, 0, column);
    boolean both = target.atLeast(GFX9) && text.acceptWord("offset");
    (both || hasOffset == null ? register.field() : offset).put(words, code);
    if (both) {
      text.expect(":");
      putNumber(out);
      if (hasRegister != null) {
        hasRegister.put(words, 1);
      }
    }
  }

  private void putNumber(Encoding out) {
    Cursor text = out.text();
    int column = text.column();
    int span = 1 << (target.atLeast(GFX9) ? offset.width() - 1 : offset.width());
    boolean omitted =
        text.atEnd() || List.of("glc", "dlc", "th", "scope", "nv").contains(text.peekWord());
    int most = takesLiteral() ? Integer.MAX_VALUE : span - 1;
    int number = omitted ? 0 : text.integer(target.atLeast(GFX9) ? -span : 0, most);
    if (number >= span) {
      offset.put(out.words(), Constants.LITERAL);
      out.putLiteral(number, false, column);
      return;
    }
    offset.put(out.words(), number);
    if (hasOffset != null) {
      hasOffset.put(out.words(), 1);
    }
  }
}
