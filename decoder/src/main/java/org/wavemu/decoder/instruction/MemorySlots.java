package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX12;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.wavemu.decoder.instruction.OperandSlot.Absence;
import org.wavemu.decoder.target.Feature;

/** Builds the operands of memory instructions, many of which depend on the modifiers. */
final class MemorySlots {
  private final Opcode opcode;
  private final Layout layout;
  private final Format format;
  private final List<Slot> slots = new ArrayList<>();

  MemorySlots(Opcode opcode, Layout layout) {
    this.opcode = opcode;
    this.layout = layout;
    this.format = layout.format();
  }

  List<Slot> build(List<Parameter> results, List<Parameter> sources) {
    for (Parameter result : results) {
      slots.add(result(result));
    }
    int data = 0;
    for (Parameter source : sources) {
      slots.add(
          switch (source.word()) {
            case "address" -> address(source);
            case "data" -> data(data++ == 0 ? Role.DATA0 : Role.DATA1, source);
            case "lds" -> plain(coding(Role.DATA0, source, "DST"));
            case "base" -> base(source);
            case "resource" -> plain(coding(Role.RESOURCE, descriptor(source)));
            case "sampler" -> plain(coding(Role.SAMPLER, source));
            case "soffset" ->
                format == Format.MTBUF
                    ? new TypedOffset(coding(Role.SOFFSET, source), layout.field("format"))
                    : plain(coding(Role.SOFFSET, source));
            case "offset" -> scalarOffset();
            default -> ImmediateSlot.of(source.word(), opcode.set(), layout);
          });
    }
    return List.copyOf(slots);
  }

  private Parameter descriptor(Parameter source) {
    return format == Format.MIMG ? source : Parameter.untyped(4);
  }

  private OperandCoding coding(Role role, Parameter parameter) {
    return coding(role, parameter, role.name());
  }

  private OperandCoding coding(Role role, Parameter parameter, String key) {
    return new OperandCoding(opcode, layout, role, parameter, layout.field(key));
  }

  private static Slot plain(OperandCoding coding) {
    return new OperandSlot(coding, SourceBits.NONE, false);
  }

  private Slot scalarOffset() {
    boolean alone = !opcode.row().signature().contains("soffset");
    Field field = layout.find("SOFFSET");
    var register =
        new OperandCoding(
            opcode,
            layout,
            Role.SOFFSET,
            new Parameter("s", "b32", false, 1, 1),
            field == null ? layout.field(".offset") : field);
    return new ScalarOffsetSlot(layout, register, alone);
  }

  private Slot result(Parameter parameter) {
    OperandCoding coding = coding(Role.DST, parameter);
    if (!opcode.name().contains("atomic") || format == Format.DS) {
      if (opcode.row().signature().contains("sampler") && opcode.set().target().before(GFX12)) {
        return new SampleResult(coding, in -> size(parameter, in));
      }
      Absence absence = opcode.row().has("lds") ? Absence.OMITTED : Absence.NEVER;
      return new OperandSlot(coding, absence, in -> in.has(Modifier.LDS) ? 0 : size(parameter, in));
    }
    boolean inPlace = layout.field("DST").hasSameBitsAs(layout.field("DATA0"));
    return new OperandSlot(
        coding,
        inPlace ? Absence.UNWRITTEN : Absence.OMITTED,
        in -> returns(in) ? size(parameter, in) : 0);
  }

  /** LLVM puts a second space before the result of a sample whose address is a list. */
  private static final class SampleResult extends OperandSlot {
    SampleResult(OperandCoding coding, ToIntFunction<Decoding> size) {
      super(coding, Absence.NEVER, size);
    }

    @Override
    public void print(Instruction instruction, StringBuilder text) {
      super.print(instruction, text.append(instruction.size() > Long.BYTES ? " " : ""));
    }
  }

  /** The scalar offset of a typed access, before which older code writes the format. */
  private static final class TypedOffset extends OperandSlot {
    private final Field format;

    TypedOffset(OperandCoding coding, Field format) {
      super(coding, SourceBits.NONE, false);
      this.format = format;
    }

    @Override
    public void assemble(Encoding out) {
      format.put(out.words(), BufferFormat.parseNumbers(out.text(), format.get(out.words())));
      super.assemble(out);
    }
  }

  private static boolean returns(Decoding in) {
    return in.has(Modifier.GLC) || (in.get(Modifier.TEMPORAL_HINT) & 1) != 0;
  }

  private Slot data(Role role, Parameter parameter) {
    return new OperandSlot(coding(role, parameter), Absence.NEVER, in -> size(parameter, in));
  }

  /** The dwords of data. An image has one for each channel, or four where it gathers. */
  private int size(Parameter parameter, Decoding in) {
    int dwords = parameter.dwords(in.waveSize());
    if (format == Format.MIMG && dwords < 4) {
      dwords = Math.max(1, Integer.bitCount(in.get(Modifier.DMASK)));
    }
    if (in.has(Modifier.D16) && !opcode.set().target().has(Feature.UNPACKED_D16)) {
      dwords = (dwords + 1) / 2;
    }
    return dwords + in.get(Modifier.TFE);
  }

  private Slot address(Parameter parameter) {
    OperandCoding coding = coding(Role.ADDRESS, parameter);
    return switch (format) {
      case MUBUF, MTBUF ->
          new OperandSlot(
              coding,
              Absence.OFF,
              in -> in.has(Modifier.ADDR64) ? 2 : in.get(Modifier.IDXEN) + in.get(Modifier.OFFEN));
      case FLAT, GLOBAL, SCRATCH -> new FlatAddressing(opcode, layout).address(coding);
      case MIMG -> new ImageAddressSlot(opcode, layout, coding);
      default -> plain(coding);
    };
  }

  private Slot base(Parameter parameter) {
    if (opcode.name().equals("tensor_save")) {
      return plain(coding(Role.SBASE, Parameter.untyped(2)));
    }
    OperandCoding coding = coding(Role.SBASE, parameter);
    return format == Format.SMEM ? plain(coding) : new FlatAddressing(opcode, layout).base(coding);
  }
}
