package org.wavemu.decoder.instruction;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.wavemu.decoder.target.Target;

/** Turns the text of one instruction, with no label or comment, into machine code. */
public final class InstructionAssembler {
  private final Target target;
  private final int waveSize;
  private final Mnemonics mnemonics;
  private final Decoder decoder;

  public InstructionAssembler(Target target, int waveSize) {
    this.target = target;
    this.waveSize = waveSize;
    mnemonics = Mnemonics.of(InstructionSet.of(target));
    decoder = new Decoder(target, waveSize);
  }

  /**
   * The bytes of an instruction that names no symbol.
   *
   * @throws AssemblyException with the column and cause of a mistake
   */
  public byte[] assemble(String text) {
    return assemble(
        text,
        Expressions.NONE,
        fixup -> {
          throw new AssemblyException(fixup.column(), "unknown symbol " + fixup.expression());
        });
  }

  /**
   * The bytes of an instruction, in its shortest form unless the mnemonic has a suffix. Fields that
   * wait for a symbol are passed to {@code fixups}.
   *
   * @throws AssemblyException with the column and cause of a mistake
   */
  public byte[] assemble(String text, Expressions expressions, Consumer<Fixup> fixups) {
    var start = new Cursor(text, 0, expressions);
    List<Form> forms = forms(start, /* secondHalf= */ false);
    AssemblyException best = null;
    int bestRank = -1;
    for (Form form : forms) {
      for (int attempt = 0; attempt < (form.mayOmitResult() ? 2 : 1); attempt++) {
        var operands = new Cursor(text, start.position(), expressions);
        var out = new Encoding(form, operands, waveSize, attempt == 1);
        boolean parsed = false;
        try {
          form.assemble(out);
          assembleSecondHalf(form, out);
          parsed = true;
          OperandRules.check(out, decoder.decode(out.bytes(), 0), target);
        } catch (AssemblyException e) {
          int rank =
              parsed ? Integer.MAX_VALUE - (isGeneral(form) ? 0 : 1) : rank(e, form, operands);
          best = rank > bestRank ? e : best;
          bestRank = Math.max(rank, bestRank);
          continue;
        }
        out.fixups().forEach(fixups);
        return out.bytes();
      }
    }
    throw Objects.requireNonNull(best);
  }

  /** Reads a mnemonic. */
  private List<Form> forms(Cursor text, boolean secondHalf) {
    int column = text.column();
    String spelling = text.word();
    if (spelling.isEmpty()) {
      throw text.error("expected an instruction");
    }
    List<Form> all = mnemonics.forms(spelling);
    List<Form> forms =
        all.stream().filter(form -> form.layout().isSecondHalf() == secondHalf).toList();
    if (forms.isEmpty()) {
      String misplaced =
          spelling + " cannot be the " + (secondHalf ? "second" : "first") + " half of a pair";
      throw new AssemblyException(
          column, all.isEmpty() ? mnemonics.whyNot(spelling, target) : misplaced);
    }
    return forms;
  }

  private void assembleSecondHalf(Form first, Encoding out) {
    Cursor text = out.text();
    if (first.isPairHalf()) {
      text.expect("::");
      AssemblyException mismatch = text.error("these two instructions cannot be paired");
      forms(text, /* secondHalf= */ true).stream()
          .filter(form -> form.format() == first.format())
          .findFirst()
          .orElseThrow(() -> mismatch)
          .assemble(out);
    }
    if (!text.atEnd()) {
      throw text.error("unexpected '::'");
    }
  }

  /**
   * How much a form's error tells, so that the user hears of the form they meant: the further into
   * the text, the more, and of equals VOP3 has the fewest limits of its own.
   */
  private static int rank(AssemblyException error, Form form, Cursor text) {
    if (form.extension() != Extension.NONE && text.atEnd() && error.column() == text.column()) {
      return 0; // Any instruction gets as far as its missing DPP control.
    }
    boolean understood = text.column() > error.column();
    return 4 * error.column() + (understood ? 2 : 0) + (isGeneral(form) ? 1 : 0);
  }

  private static boolean isGeneral(Form form) {
    return form.format() == Format.VOP3 && form.extension() == Extension.NONE;
  }
}
