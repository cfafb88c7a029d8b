package org.wavemu.kernels.assembly;

import java.util.OptionalLong;
import java.util.function.Consumer;
import org.wavemu.kernels.elf.ElfSymbol;

/** The directives that define symbols and set their attributes. */
final class SymbolDirectives {
  private final Unit unit;

  SymbolDirectives(Unit unit) {
    this.unit = unit;
  }

  /** Carries out a directive, and tells whether it is one of these. */
  boolean apply(String directive, Cursor cursor) {
    switch (directive) {
      case ".globl", ".global" -> each(cursor, symbol -> symbol.binding = ElfSymbol.GLOBAL);
      case ".weak" -> each(cursor, symbol -> symbol.binding = ElfSymbol.WEAK);
      case ".local" -> each(cursor, symbol -> symbol.binding = ElfSymbol.LOCAL);
      case ".hidden" -> each(cursor, symbol -> symbol.visibility = ElfSymbol.HIDDEN);
      case ".internal" -> each(cursor, symbol -> symbol.visibility = ElfSymbol.INTERNAL);
      case ".protected" -> each(cursor, symbol -> symbol.visibility = ElfSymbol.PROTECTED);
      case ".set", ".equ" -> assign(subject(cursor), cursor);
      case ".type" -> subject(cursor).type = type(cursor);
      case ".size" -> size(subject(cursor), cursor);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void each(Cursor cursor, Consumer<SymbolEntry> change) {
    do {
      change.accept(unit.symbols.get(cursor.name()));
    } while (cursor.accept(","));
  }

  SymbolEntry subject(Cursor cursor) {
    SymbolEntry symbol = unit.symbols.get(cursor.name());
    cursor.accept(",");
    return symbol;
  }

  void assign(SymbolEntry symbol, Cursor cursor) {
    Place place = cursor.place();
    if (symbol.section != null) {
      throw place.error("'" + symbol.name + "' is already a label");
    }
    Expression expression = unit.expression(cursor);
    OptionalLong value = unit.evaluator(place).immediate(expression);
    symbol.definition = value.isPresent() ? new Expression.Constant(value.getAsLong()) : expression;
    if (symbol.binding != ElfSymbol.LOCAL || symbol.type != ElfSymbol.NO_TYPE) {
      unit.defer(() -> makeAlias(symbol, place));
    }
  }

  /** An exported name for a label becomes a label itself. */
  private void makeAlias(SymbolEntry symbol, Place place) {
    Evaluator.Value value = unit.evaluator(place).evaluate(new Expression.Reference(symbol, ""));
    SymbolEntry label = value.plus();
    if (label != null && label.section != null && value.minus() == null) {
      symbol.definition = null;
      symbol.section = label.section;
      symbol.offset = (int) (label.offset + value.offset());
    }
  }

  private static int type(Cursor cursor) {
    Place place = cursor.place();
    return switch (cursor.rest().replaceAll("[@%\"]", "")) {
      case "function", "STT_FUNC" -> ElfSymbol.FUNCTION;
      case "object", "STT_OBJECT" -> ElfSymbol.OBJECT;
      case "notype", "STT_NOTYPE" -> ElfSymbol.NO_TYPE;
      default -> throw place.error("expected @function, @object or @notype");
    };
  }

  private void size(SymbolEntry symbol, Cursor cursor) {
    Place place = cursor.place();
    Expression size = unit.expression(cursor);
    unit.defer(() -> symbol.size = unit.evaluator(place).constant(size));
  }
}
