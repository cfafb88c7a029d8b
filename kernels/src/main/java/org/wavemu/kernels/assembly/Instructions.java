package org.wavemu.kernels.assembly;

import java.util.OptionalLong;
import org.wavemu.decoder.instruction.AssemblyException;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Fixup;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.target.RegisterFile;
import org.wavemu.kernels.assembly.Expression.Constant;

/** Assembles a file's instructions, and keeps the symbols that count their registers. */
final class Instructions {
  /** How the names of those symbols start. */
  static final String NEXT_FREE = ".amdgcn.next_free_";

  private final Unit unit;
  private final InstructionAssembler assembler;
  private final boolean countRegisters;

  Instructions(Unit unit, boolean countRegisters) {
    this.unit = unit;
    this.countRegisters = countRegisters;
    assembler = new InstructionAssembler(unit.target, unit.waveSize);
    unit.symbols.get(NEXT_FREE + "vgpr").definition = new Constant(0);
    unit.symbols.get(NEXT_FREE + "sgpr").definition = new Constant(0);
  }

  void assemble(Cursor cursor) {
    Place place = cursor.place();
    byte[] bytes;
    try {
      bytes =
          assembler.assemble(
              cursor.rest(), text -> evaluate(text, place), fixup -> defer(fixup, place));
    } catch (AssemblyException e) {
      throw column(place, e.column()).error(String.valueOf(e.getMessage()));
    }
    unit.reserve(bytes.length, place).bytes(bytes);
    if (unit.paddedBranches.contains(place.line())) {
      unit.reserve(Integer.BYTES, place).i32(DataDirectives.NOP);
    }
    if (countRegisters) {
      Instruction half = new Decoder(unit.target, unit.waveSize).decode(bytes, 0);
      for (; half != null; half = half.second()) {
        half.operands().forEach(this::count);
      }
    }
  }

  private OptionalLong evaluate(String text, Place instruction) {
    Place place =
        instruction.at(
            Math.max(instruction.index(), instruction.text().indexOf(text, instruction.index())));
    return unit.evaluator(place).immediate(parse(text, place));
  }

  private Expression parse(String text, Place place) {
    var cursor = new Cursor(text, place);
    Expression expression = unit.expression(cursor);
    if (!cursor.atEnd()) {
      throw cursor.error("expected an operator or the end of the operand");
    }
    return expression;
  }

  private void defer(Fixup fixup, Place instruction) {
    Place place = column(instruction, fixup.column());
    int width =
        switch (fixup.kind()) {
          case BRANCH -> 2;
          case LITERAL32 -> 4;
          case LITERAL64 -> 8;
        };
    var hole =
        new Hole(
            fixup.kind() == Fixup.Kind.BRANCH ? Hole.Kind.BRANCH : Hole.Kind.LITERAL,
            unit.section,
            unit.section.size() + fixup.offset(),
            width,
            parse(fixup.expression(), place),
            place);
    unit.defer(() -> hole.fill(unit));
  }

  private static Place column(Place instruction, int column) {
    return instruction.at(instruction.index() + column - 1);
  }

  private void count(Operand operand) {
    int end = operand.index() + operand.dwords();
    if (operand.kind() == Operand.Kind.VGPR) {
      raise("vgpr", end);
    } else if (operand.kind() == Operand.Kind.SGPR
        && end <= RegisterFile.scalar(unit.target).addressable()) {
      raise("sgpr", end);
    }
  }

  private void raise(String file, int count) {
    SymbolEntry symbol = unit.symbols.get(NEXT_FREE + file);
    if (symbol.definition instanceof Constant(long before) && before < count) {
      symbol.definition = new Constant(count);
    }
  }
}
