package org.wavemu.kernels.assembly;

import java.util.Map;
import org.wavemu.decoder.Spelling;
import org.wavemu.decoder.target.Feature;
import org.wavemu.kernels.assembly.Evaluator.Value;
import org.wavemu.kernels.assembly.OutputSection.Unresolved;
import org.wavemu.kernels.elf.Relocation;

/** A field that waits for an expression's value, or failing that becomes a relocation. */
record Hole(
    Kind kind, OutputSection section, int offset, int width, Expression expression, Place place) {

  enum Kind {
    DATA,
    /** As in LLVM, a bare address in an instruction is relative to the field. */
    LITERAL,
    BRANCH
  }

  private static final Map<String, Relocation.Type> SPECIFIERS =
      Map.of(
          "@rel32@lo", Relocation.Type.REL32_LO,
          "@rel32@hi", Relocation.Type.REL32_HI,
          "@rel64", Relocation.Type.REL64,
          "@abs32@lo", Relocation.Type.ABS32_LO,
          "@abs32@hi", Relocation.Type.ABS32_HI,
          "@abs64", Relocation.Type.ABS64,
          "@gotpcrel", Relocation.Type.GOTPCREL,
          "@gotpcrel32@lo", Relocation.Type.GOTPCREL32_LO,
          "@gotpcrel32@hi", Relocation.Type.GOTPCREL32_HI);

  void fill(Unit unit) {
    Value value = unit.evaluator(place).evaluate(expression);
    SymbolEntry symbol = value.plus();
    if (symbol == null) {
      long constant = unit.evaluator(place).constant(expression);
      store(value.specifier().isEmpty() ? constant : typeFor(value).value(constant, 0));
      return;
    }
    if (!symbol.isDefined() && (symbol.isTemporary() || kind == Kind.BRANCH)) {
      var labels =
          unit.symbols.all().stream().filter(SymbolEntry::isDefined).map(each -> each.name);
      throw place.error(
          "unknown label '" + symbol.name + "'" + Spelling.hint(symbol.name, labels.toList()));
    }
    Relocation.Type type = typeFor(value);
    long addend = value.offset() + distanceFrom(value);
    if (symbol.section == section && type.isRelative()) {
      long distance = type.value(symbol.offset + addend, offset);
      store(distance);
      if (kind == Kind.BRANCH && distance == 63 && unit.target.has(Feature.BRANCH_OFFSET_BUG)) {
        unit.paddedBranches.add(place.line());
      }
    } else {
      section.unresolved.add(new Unresolved(offset, type, symbol, addend));
    }
  }

  /** {@code a - b} is the address of {@code a} relative to this field, if {@code b} is near. */
  private long distanceFrom(Value value) {
    SymbolEntry minus = value.minus();
    if (minus == null) {
      return 0;
    }
    if (minus.section != section) {
      throw place.error("'" + minus.name + "' must be a label of this section to be subtracted");
    }
    return (long) offset - minus.offset;
  }

  private Relocation.Type typeFor(Value value) {
    if (kind == Kind.BRANCH) {
      return Relocation.Type.REL16;
    }
    Relocation.Type type;
    if (!value.specifier().isEmpty()) {
      type = SPECIFIERS.get(value.specifier());
    } else if (kind == Kind.LITERAL || value.minus() != null) {
      type = width == 8 ? Relocation.Type.REL64 : Relocation.Type.REL32;
    } else {
      type = width == 8 ? Relocation.Type.ABS64 : Relocation.Type.ABS32;
    }
    if (type == null) {
      throw place.error(
          "unknown specifier '"
              + value.specifier()
              + "'"
              + Spelling.hint(value.specifier(), SPECIFIERS.keySet()));
    }
    if (type.bytes() > width) {
      throw place.error("the address does not fit in " + width + " bytes");
    }
    return type;
  }

  private void store(long value) {
    if (kind == Kind.BRANCH && value != (short) value) {
      throw place.error("the branch spans " + value + " dwords, which is too far for 16 bits");
    }
    if (kind == Kind.DATA && width < 8) {
      Unit.within(value, -1L << (8 * width - 1), (1L << (8 * width)) - 1, place);
    }
    section.contents.patch(offset, width, value);
  }
}
