package org.wavemu.decoder.instruction;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.OperandSlot.Absence;

/** Gives each operand of a scalar or vector ALU instruction its role and its field. */
final class ArithmeticSlots {
  private final Opcode opcode;
  private final Layout layout;
  private final List<Slot> slots = new ArrayList<>();
  private int nextRole;
  private int nextField;

  ArithmeticSlots(Opcode opcode, Layout layout) {
    this.opcode = opcode;
    this.layout = layout;
  }

  List<Slot> build(List<Parameter> results, List<Parameter> sources) {
    for (Parameter result : results) {
      Role role = result.type() == ValueType.LANE_MASK ? Role.SDST : Role.DST;
      addOperand(role, result, role.name(), SourceBits.DESTINATION);
    }
    for (Parameter source : sources) {
      addSource(source);
    }
    return List.copyOf(slots);
  }

  private void addSource(Parameter source) {
    ValueType type = source.type();
    if (source.word().equals("dst")) {
      slots.add(new FixedSlots.Accumulator(Role.source(nextRole++)));
    } else if (source.word().equals("signed") || source.word().equals("unsigned")) {
      boolean signed = source.word().equals("signed");
      slots.add(
          new FixedSlots.ShortConstant(Role.source(nextRole++), layout.field(".imm"), signed));
    } else if (type == null) {
      slots.add(ImmediateSlot.of(source.word(), opcode.set(), layout));
    } else if (source.kinds().equals("k")) {
      slots.add(new FixedSlots.Literal(Role.source(nextRole++), type, opcode));
    } else {
      addOperand(Role.source(nextRole++), source, Role.source(nextField).name(), nextField++);
    }
  }

  private void addOperand(Role role, Parameter parameter, String key, int bit) {
    Field field = layout.find(key);
    if (field == null) {
      slots.add(new FixedSlots.Vcc(role, layout.format() != Format.VOPD));
      return;
    }
    var coding = new OperandCoding(opcode, layout, role, parameter, field);
    var bits = new SourceBits(opcode, layout, parameter, bit);
    String name = opcode.name();
    Slot slot = new OperandSlot(coding, bits, name.contains("_mix") && role != Role.DST);
    if (name.endsWith("f8f6f4") && (role == Role.SRC0 || role == Role.SRC1)) {
      slot = new OperandSlot(coding, Absence.NEVER, in -> matrixDwords(coding, in));
    }
    if (layout.format() == Format.MIMG && bit >= 2) {
      slot = new TensorGroup(coding);
    }
    Field isExplicit = role == Role.SDST ? layout.find(".has_sdst") : null;
    slots.add(isExplicit == null ? slot : new FixedSlots.VccUnless(isExplicit, slot));
  }

  /** The last two parts of a tensor's descriptor, which are left out where they are null. */
  private static final class TensorGroup extends OperandSlot {
    private final OperandCoding coding;

    TensorGroup(OperandCoding coding) {
      super(
          coding,
          Absence.OMITTED,
          in -> coding.field().get(in.words()) == coding.nullCode() ? 0 : 4);
      this.coding = coding;
    }

    @Override
    public void finish(Encoding out) {
      if (!out.has(coding.role())) {
        coding.field().put(out.words(), coding.nullCode());
      }
    }
  }

  /** The size of a matrix whose elements have 8, 6 or 4 bits, as a modifier says. */
  private static int matrixDwords(OperandCoding coding, Decoding in) {
    int format =
        coding.role() == Role.SRC0
            ? in.get(Modifier.CBSZ) + in.get(Modifier.MATRIX_A_FORMAT)
            : in.get(Modifier.BLGP) + in.get(Modifier.MATRIX_B_FORMAT);
    int bits = format == 2 || format == 3 ? 6 : format == 4 ? 4 : Byte.SIZE;
    return coding.dwords(in.waveSize()) * bits / Byte.SIZE;
  }
}
