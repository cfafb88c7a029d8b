package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand.Kind;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;

/** Converts between an operand and the code in its field. */
final class OperandCoding {
  static final int VGPR = 256;
  private static final int ACCUMULATION = 512;
  private static final int REGISTERS = 256;

  private final Target target;
  private final ScalarCodes scalars;
  private final Role role;
  private final Parameter parameter;
  private final ValueType type;
  private final Field field;
  private final boolean takesVgpr;
  private final boolean takesAgpr;
  private final boolean takesScalar;
  private final boolean takesConstant;
  private final boolean takesLiteral;
  private final boolean takesWideLiteral;
  private final boolean widensLiteral;
  private final boolean fillsBothHalves;

  /** What the field adds to a scalar's code: some hold a scalar where they usually hold a VGPR. */
  private final int scalarBias;

  OperandCoding(Opcode opcode, Layout layout, Role role, Parameter parameter, Field field) {
    this.target = opcode.set().target();
    this.scalars = opcode.set().scalarCodes();
    this.role = role;
    this.parameter = parameter;
    this.type = Objects.requireNonNullElse(parameter.type(), ValueType.B32);
    this.field = field;
    boolean scalarOnly = !parameter.allows('v') && !parameter.allows('a');
    scalarBias = scalarOnly && !field.holds(0) && field.holds(VGPR) ? VGPR : 0;
    takesVgpr = parameter.allows('v') && field.holds(VGPR);
    takesAgpr = parameter.kinds().contains("a") || (parameter.allows('a') && holdsAgpr());
    takesScalar = parameter.allows('s') && (field.holds(scalarBias) || field.holds(ACCUMULATION));
    takesConstant =
        parameter.allows('c')
            && !role.isDestination()
            && (field.holds(scalarBias + 129) || field.holds(ACCUMULATION + 129));
    takesLiteral = takesConstant && hasRoomForLiteral(layout);
    takesWideLiteral =
        takesLiteral && target.atLeast(GFX12_5) && (layout.dwords() == 1 || type.is64Bit());
    widensLiteral = takesWideLiteral && layout.dwords() == 1;
    fillsBothHalves = target.atLeast(GFX11) && opcode.name().equals("v_pk_fmac_f16");
  }

  private boolean holdsAgpr() {
    return field.holds(ACCUMULATION + VGPR);
  }

  private boolean hasRoomForLiteral(Layout layout) {
    return switch (layout.format()) {
      case SOP1, SOP2, SOPC, VOP1, VOP2, VOPC -> layout.dwords() == 1;
      case VOP3, VOP3P -> layout.dwords() == 2 && target.atLeast(GFX10);
      case VOPD -> true;
      default -> false;
    };
  }

  Target target() {
    return target;
  }

  Role role() {
    return role;
  }

  ValueType type() {
    return type;
  }

  Field field() {
    return field;
  }

  int dwords(int waveSize) {
    return parameter.dwords(waveSize);
  }

  /** Whether an inline float is in both halves of the operand, and not only in the lower. */
  boolean fillsBothHalves() {
    return fillsBothHalves;
  }

  int nullCode() {
    return scalars.code(ScalarRegisters.NULL);
  }

  /** Whether a constant gets 64 bits if it needs them. In a long form it takes {@code lit64()}. */
  boolean widensLiteral() {
    return widensLiteral;
  }

  /** The operand that a code stands for, or null if it is illegal here. */
  @Nullable Operand decode(int fieldValue, int dwords, int flags, Decoding in) {
    int code = (fieldValue & ~ACCUMULATION) - scalarBias;
    if (code >= VGPR) {
      boolean accumulation = takesAgpr && (fieldValue >= ACCUMULATION || !takesVgpr);
      // With register banks, a tuple may run on into the next bank.
      boolean fits = code - VGPR + dwords <= REGISTERS || target.has(Feature.VGPRS_1024);
      Kind kind = accumulation ? Kind.AGPR : Kind.VGPR;
      return fits && (accumulation || takesVgpr) ? make(kind, code - VGPR, dwords, 0, flags) : null;
    } else if (code < ScalarCodes.REGISTER_CODES) {
      int number =
          takesScalar || (takesConstant && code == nullCode()) ? scalars.number(code, dwords) : -1;
      Kind kind = number == ScalarRegisters.NULL ? Kind.NULL : Kind.SGPR;
      return number < 0 ? null : make(kind, number, dwords, 0, flags);
    } else if (Constants.isInline(code, target)) {
      long bits = Constants.bits(code, type);
      bits |= fillsBothHalves && Constants.isFloat(code) ? bits << 16 : 0;
      return takesConstant ? make(Kind.INLINE_CONSTANT, code, dwords, bits, flags) : null;
    } else if (code == Constants.LITERAL && takesLiteral) {
      return make(Kind.LITERAL, 0, dwords, Constants.literalBits(in.literal(false), type), flags);
    } else if (code == Constants.LITERAL64 && takesWideLiteral) {
      return make(Kind.LITERAL, 0, dwords, in.literal(true), flags | Operand.WIDE);
    }
    SpecialSource special = scalars.special(code);
    return special == null || !takes(special)
        ? null
        : Operand.of(role, special, dwords, type).withFlags(flags);
  }

  private boolean takes(SpecialSource special) {
    return special == SpecialSource.LDS_DIRECT
        ? takesVgpr && role == Role.SRC0
        : takesScalar || takesConstant;
  }

  private Operand make(Kind kind, int index, int dwords, long bits, int flags) {
    return new Operand(role, kind, index, dwords, type, bits, flags);
  }

  /** The value for the field, which now holds {@code old}, to name an operand. */
  int encode(Operand operand, int old, int column) {
    int code =
        switch (operand.kind()) {
          case VGPR -> takesVgpr ? VGPR + operand.index() : -1;
          case AGPR -> takesAgpr ? (holdsAgpr() ? ACCUMULATION : 0) + VGPR + operand.index() : -1;
          case SGPR -> takesScalar ? known(scalars.code(operand.index()), operand, column) : -1;
          case NULL -> takesScalar || takesConstant ? known(nullCode(), operand, column) : -1;
          case SPECIAL ->
              takes(operand.special())
                  ? known(scalars.code(operand.special()), operand, column)
                  : -1;
          case INLINE_CONSTANT -> takesConstant ? operand.index() : -1;
          case LITERAL -> literalCode(operand, column);
        };
    if (code >= 0 && code < VGPR) {
      code += scalarBias;
    }
    // Operands may share the bit that chooses AGPRs; one that has no choice leaves it alone.
    if (code >= 0 && !(operand.isVector() && takesAgpr)) {
      code |= old & ACCUMULATION;
    }
    if (code < 0 || !(field.holds(code) || (takesScalar && operand.kind() == Kind.SGPR))) {
      throw new AssemblyException(column, "expected " + expectation());
    }
    return code;
  }

  private int known(int code, Operand operand, int column) {
    if (code < 0) {
      throw new AssemblyException(column, "this target has no " + RegisterNames.text(operand));
    }
    return code;
  }

  private int literalCode(Operand literal, int column) {
    if (takesConstant && !takesLiteral) {
      throw new AssemblyException(
          column, "only an inline constant fits here: -16 to 64, or 0.5, 1, 2 or 4 of either sign");
    }
    if (literal.isWideLiteral()) {
      return takesWideLiteral ? Constants.LITERAL64 : -1;
    }
    return takesLiteral ? Constants.LITERAL : -1;
  }

  private String expectation() {
    var kinds = new StringJoiner(" or ");
    if (takesVgpr) {
      kinds.add("a VGPR");
    }
    if (takesAgpr) {
      kinds.add("an AGPR");
    }
    if (takesScalar) {
      kinds.add("a scalar register");
    }
    return (takesConstant ? kinds.add("a constant") : kinds).toString();
  }
}
