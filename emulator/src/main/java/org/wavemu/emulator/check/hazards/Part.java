package org.wavemu.emulator.check.hazards;

import static org.wavemu.decoder.instruction.ScalarRegisters.COUNT;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.EXEC_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.FLAT_SCRATCH_LO;
import static org.wavemu.decoder.instruction.ScalarRegisters.M0;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_HI;
import static org.wavemu.decoder.instruction.ScalarRegisters.VCC_LO;
import static org.wavemu.emulator.check.sequence.Use.CARRY_IN;
import static org.wavemu.emulator.check.sequence.Use.DATA;
import static org.wavemu.emulator.check.sequence.Use.FIRST_SOURCE;
import static org.wavemu.emulator.check.sequence.Use.HARDWARE_REGISTER;
import static org.wavemu.emulator.check.sequence.Use.IMPLIED_EXEC;
import static org.wavemu.emulator.check.sequence.Use.IMPLIED_RESULT;
import static org.wavemu.emulator.check.sequence.Use.KEPT;
import static org.wavemu.emulator.check.sequence.Use.OTHER_SOURCE;
import static org.wavemu.emulator.check.sequence.Use.RESULT;
import static org.wavemu.emulator.check.sequence.Use.SCALE;
import static org.wavemu.emulator.check.sequence.Use.SECOND_SOURCE;
import static org.wavemu.emulator.check.sequence.Use.THIRD_SOURCE;
import static org.wavemu.emulator.check.sequence.Use.ZERO_FLAG;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.emulator.check.sequence.Operation;
import org.wavemu.emulator.check.sequence.Span;
import org.wavemu.emulator.check.sequence.Use;

/** The registers of an instruction that a rule is about. */
enum Part {
  /** No register: the rule is about the instruction as a whole. */
  NOTHING,
  RESULTS,
  /** The results that it names, so not the EXEC of {@code s_and_saveexec}. */
  NAMED_RESULTS,
  VECTOR_RESULT,
  VGPR_RESULT,
  AGPR_RESULT,
  /** A scalar result, be it an SGPR, VCC, M0 or EXEC. */
  SCALAR_RESULT,
  VCC_RESULT,
  /** One half of VCC in wave64. */
  HALF_VCC_RESULT,
  EXEC_RESULT,
  /** The EXEC that {@code v_cmpx} writes. */
  IMPLIED_EXEC_RESULT,
  M0_RESULT,
  /** s102 or s103, which gfx12.5 forwards in place of the two halves of the scratch base. */
  SCRATCH_BASE_RESULT,

  /** Every source but the EXEC that a vector instruction does not name. */
  SOURCES,
  /** The sources that it names, so not the part of a result that stays. */
  OPERANDS,
  OPERANDS_AND_RESULTS,
  SOURCES_BUT_CARRY,
  SOURCES_AND_EXEC,
  EXEC_SOURCE,
  SOURCE_0,
  SOURCE_1,
  /** Matrix C, or the sum of a dot product. */
  ACCUMULATOR,
  /** Matrices A and B with their index and scales, or the vectors of a dot product. */
  FACTORS,
  UNSCALED_FACTORS,
  STORED_DATA,
  /** VCC or EXEC read as {@code vccz} or {@code execz}. */
  FLAG,
  /** The hardware register that it gets or sets. */
  HWREG,
  MODE_HWREG,
  TRAPSTS_HWREG,
  /** STATUS, or the STATE_PRIV that gfx12 split from it. */
  STATUS_HWREG,
  /** Those two and the exception flags. */
  STATUS_OR_FLAGS_HWREG;

  private static final int FORWARDED_AS_SCRATCH_BASE = 102;

  private static final int MODE = Span.HARDWARE_REGISTERS + 1;
  private static final int STATUS = Span.HARDWARE_REGISTERS + 2;
  private static final int TRAPSTS = Span.HARDWARE_REGISTERS + 3;
  private static final int STATE_PRIV = Span.HARDWARE_REGISTERS + 4;
  private static final int EXCP_FLAG_PRIV = Span.HARDWARE_REGISTERS + 17;
  private static final int EXCP_FLAG_USER = Span.HARDWARE_REGISTERS + 18;

  /** Whether an instruction has this part. */
  boolean isIn(Operation operation) {
    return this == NOTHING || firstIn(operation) != null;
  }

  @Nullable Span firstIn(Operation operation) {
    List<Span> spans = operation.spans();
    for (int i = 0; i < spans.size(); i++) {
      if (includes(spans.get(i))) {
        return spans.get(i);
      }
    }
    return null;
  }

  boolean includes(Span span) {
    Use use = span.use();
    int first = span.first();
    boolean source = !use.writes() && use != HARDWARE_REGISTER;
    return switch (this) {
      case NOTHING -> false;
      case RESULTS -> use.writes();
      case NAMED_RESULTS -> use == RESULT;
      case VECTOR_RESULT -> use.writes() && span.isVector();
      case VGPR_RESULT -> use.writes() && span.isVector() && first < Span.AGPRS;
      case AGPR_RESULT -> use.writes() && first >= Span.AGPRS;
      case SCALAR_RESULT -> use.writes() && first < COUNT;
      case VCC_RESULT -> use.writes() && (first == VCC_LO || first == VCC_HI);
      case HALF_VCC_RESULT -> VCC_RESULT.includes(span) && span.end() == first + 1;
      case EXEC_RESULT -> use.writes() && (first == EXEC_LO || first == EXEC_HI);
      case IMPLIED_EXEC_RESULT -> use == IMPLIED_RESULT && first == EXEC_LO;
      case M0_RESULT -> use.writes() && first == M0;
      case SCRATCH_BASE_RESULT -> use.writes() && asScratchBase(span).overlaps(SCRATCH_BASE);
      case SOURCES -> source && use != IMPLIED_EXEC;
      case OPERANDS -> SOURCES.includes(span) && use != KEPT;
      case OPERANDS_AND_RESULTS -> use.writes() || OPERANDS.includes(span);
      case SOURCES_BUT_CARRY -> source && use != CARRY_IN;
      case SOURCES_AND_EXEC -> source;
      case EXEC_SOURCE -> source && (first == EXEC_LO || first == EXEC_HI);
      case SOURCE_0 -> use == FIRST_SOURCE;
      case SOURCE_1 -> use == SECOND_SOURCE;
      case ACCUMULATOR -> use == THIRD_SOURCE;
      case FACTORS -> UNSCALED_FACTORS.includes(span) || use == SCALE;
      case UNSCALED_FACTORS -> use == FIRST_SOURCE || use == SECOND_SOURCE || use == OTHER_SOURCE;
      case STORED_DATA -> use == DATA;
      case FLAG -> use == ZERO_FLAG;
      case HWREG -> use == HARDWARE_REGISTER;
      case MODE_HWREG -> first == MODE;
      case TRAPSTS_HWREG -> first == TRAPSTS;
      case STATUS_HWREG -> first == STATUS || first == STATE_PRIV;
      case STATUS_OR_FLAGS_HWREG ->
          STATUS_HWREG.includes(span) || first == EXCP_FLAG_PRIV || first == EXCP_FLAG_USER;
    };
  }

  /** The registers that a span of this part stands for when it is compared with another. */
  Span meaningOf(Span span) {
    return this == SCRATCH_BASE_RESULT ? asScratchBase(span) : span;
  }

  private static final Span SCRATCH_BASE =
      new Span(OTHER_SOURCE, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI + 1, Span.WHOLE);

  private static Span asScratchBase(Span span) {
    int distance = FLAT_SCRATCH_LO - FORWARDED_AS_SCRATCH_BASE;
    return new Span(span.use(), span.first() + distance, span.end() + distance, Span.WHOLE);
  }
}
