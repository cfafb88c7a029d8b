package org.wavemu.decoder.instruction;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/** The state of one attempt to assemble an instruction in one form, or a pair in two. */
final class Encoding {
  /** An operand as the text gave it; null where the text said that there is none. */
  record Given(Role role, @Nullable Operand operand, int column) {}

  private final Cursor text;
  private final int waveSize;
  private final boolean omitsResult;
  private final int[] words = new int[Layout.MAX_DWORDS + 1];
  private final List<List<Given>> halves = new ArrayList<>();
  private final List<Fixup> fixups = new ArrayList<>();
  private Form form;
  private int extraDwords;
  private @Nullable Object literal;

  Encoding(Form form, Cursor text, int waveSize, boolean omitsResult) {
    this.form = form;
    this.text = text;
    this.waveSize = waveSize;
    this.omitsResult = omitsResult;
  }

  /** Begins the instruction, or a half of the pair. */
  void start(Form current) {
    form = current;
    halves.add(new ArrayList<>());
  }

  Cursor text() {
    return text;
  }

  Target target() {
    return form.opcode().set().target();
  }

  Format format() {
    return form.format();
  }

  int waveSize() {
    return waveSize;
  }

  int[] words() {
    return words;
  }

  /** Whether this attempt reads an atomic that returns nothing, or a load to LDS. */
  boolean omitsResult() {
    return omitsResult;
  }

  /** Notes an operand, which decoding the finished bits must give back. */
  void expect(Operand operand, int column) {
    halves.getLast().add(new Given(operand.role(), operand, column));
  }

  void expectAbsent(Role role, int column) {
    halves.getLast().add(new Given(role, null, column));
  }

  boolean has(Role role) {
    return halves.getLast().stream().anyMatch(each -> each.role == role && each.operand != null);
  }

  /** The operands of the instruction, or of the X (0) or Y (1) half of the pair. */
  List<Given> given(int half) {
    return halves.get(half);
  }

  /** Counts dwords after those of the layout. */
  void extend(int extra) {
    extraDwords = Math.max(extraDwords, extra);
  }

  void putLiteral(long value, boolean wide, int column) {
    share(value, wide, column);
    words[form.layout().dwords()] = (int) value;
    words[form.layout().dwords() + 1] = (int) (value >>> 32);
  }

  /** Leaves the literal to be filled in when an expression's value is known. */
  void putLiteral(String expression, boolean wide, int column) {
    if (literal == null) {
      Fixup.Kind kind = wide ? Fixup.Kind.LITERAL64 : Fixup.Kind.LITERAL32;
      fixups.add(new Fixup(kind, Integer.BYTES * form.layout().dwords(), expression, column));
    }
    share(expression, wide, column);
  }

  private void share(Object value, boolean wide, int column) {
    if (literal != null && !literal.equals(value)) {
      throw new AssemblyException(column, "too many constants: there is room for one literal");
    }
    literal = value;
    extend(wide ? 2 : 1);
  }

  void putBranch(String expression, int column) {
    fixups.add(new Fixup(Fixup.Kind.BRANCH, 0, expression, column));
  }

  List<Fixup> fixups() {
    return fixups;
  }

  byte[] bytes() {
    int dwords = form.layout().dwords() + extraDwords;
    ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES * dwords).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asIntBuffer().put(words, 0, dwords);
    return buffer.array();
  }
}
