package org.wavemu.emulator.meaning.matrix;

import static org.wavemu.decoder.instruction.Role.DST;
import static org.wavemu.decoder.instruction.Role.SRC2;
import static org.wavemu.decoder.target.Generation.GFX12_5;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.fault.FaultKind;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.lowering.Refusal;
import org.wavemu.emulator.meaning.matrix.Layouts.Broadcast;
import org.wavemu.emulator.meaning.matrix.Product.Scales;
import org.wavemu.emulator.meaning.matrix.Product.Source;

/**
 * Lowers one matrix instruction. What works on each register alone (negation, flushing, packing of
 * halves) is done in lane operations around the {@link Product}. EXEC plays no part.
 */
final class MatrixLowering {
  private static final List<Element> FORMATS =
      List.of(Element.E4M3, Element.E5M2, Element.E2M3, Element.E3M2, Element.E2M1);
  private static final List<Element> SCALE_FORMATS =
      List.of(Element.E8M0, Element.E5M3, Element.E4M3);
  private static final int MODE_KEEPS_F32_DENORMALS = 1 << 4;
  private static final int MODE_FP16_OVERFLOW = 1 << 23;
  private static final int XF32_BITS = 0xffffe000;
  private static final int UNIT_SCALE = 0x7f;

  private final Lowering at;
  private final Shape shape;
  private final Instruction instruction;
  private final Target target;
  private final List<Source> sources = new ArrayList<>();
  private final List<Word> inputs = new ArrayList<>();

  MatrixLowering(Lowering at, Shape shape) {
    this.at = at;
    this.shape = shape;
    this.instruction = at.instruction();
    this.target = at.target();
  }

  void lower() {
    Element a = addFactor(0, shape.a(), shape.m() * shape.storedDepth());
    Element b = addFactor(1, shape.b(), shape.n() * shape.k());
    int results = addAccumulator(typeOf(shape.c(), 2));
    Element d = typeOf(shape.d(), 2);
    Placement placement = placement(a, b, d == Element.F64 ? results / 2 : results);
    int indexKey = shape.sparse() ? addIndices(a) : 0;
    Scales scales = shape.scaledBlock() > 0 ? addScales() : null;
    var product =
        new Product(placement, sources, d, shape.sparse(), indexKey, scales, saturates(d));
    write(d, at.graph().perform(product, inputs, results, true));
  }

  private Placement placement(Element a, Element b, int results) {
    if (shape.mfma()) {
      boolean fieldsMeanOtherThings = shape.sparse() || shape.hasFormatFields() || a == Element.F64;
      var broadcast =
          new Broadcast(field(Modifier.CBSZ), field(Modifier.ABID), field(Modifier.BLGP));
      return Layouts.mfma(shape, a, b, results, fieldsMeanOtherThings ? Broadcast.NONE : broadcast);
    } else if (target.atLeast(GFX12_5)) {
      return Layouts.deep(shape, a, b);
    }
    return replicated() ? Layouts.replicated(at.lanes()) : Layouts.split(shape, a, at.lanes());
  }

  private boolean replicated() {
    return !shape.mfma() && !target.has(Feature.GFX11_7_INSTS);
  }

  private Element typeOf(String name, int source) {
    boolean ocp = target.has(Feature.OCP_FP8);
    return switch (name) {
      case "f64" -> Element.F64;
      case "f32", "xf32" -> Element.F32;
      case "f16" -> Element.F16;
      case "bf16" -> Element.BF16;
      case "fp8" -> ocp ? Element.E4M3 : Element.E4M3_FNUZ;
      case "bf8" -> ocp ? Element.E5M2 : Element.E5M2_FNUZ;
      case "f4" -> Element.E2M1;
      case "i32" -> Element.I32;
      case "i8" -> Element.I8;
      case "iu8" -> flag(Modifier.NEG_LO, source) ? Element.I8 : Element.U8;
      case "iu4" -> flag(Modifier.NEG_LO, source) ? Element.I4 : Element.U4;
      case "f8f6f4" -> chosen(FORMATS, formatField(source));
      default -> throw Refusal.unsupported("the matrix type " + name);
    };
  }

  private Modifier formatField(int source) {
    if (shape.mfma()) {
      return source == 0 ? Modifier.CBSZ : Modifier.BLGP;
    }
    return source == 0 ? Modifier.MATRIX_A_FORMAT : Modifier.MATRIX_B_FORMAT;
  }

  private Element chosen(List<Element> formats, Modifier modifier) {
    if (field(modifier) >= formats.size()) {
      throw new Refusal(FaultKind.ILLEGAL_INSTRUCTION, "there is no format " + field(modifier));
    }
    return formats.get(field(modifier));
  }

  private Element addFactor(int source, String typeName, int elements) {
    Element type = typeOf(typeName, source);
    Operand operand = instruction.operand(Role.source(source));
    int registers =
        shape.hasFormatFields() ? elements * type.bits() / 32 / at.lanes() : operand.dwords();
    var words = new ArrayList<Word>();
    for (int dword = 0; dword < registers; dword++) {
      Word word = read(operand, dword, type).xor(factorSigns(source, type, dword));
      words.add(typeName.equals("xf32") ? word.and(XF32_BITS) : flushedFactor(word, type));
    }
    add(type, type.bits(), words);
    return type;
  }

  /** The sign bits that the instruction flips in one register of A or B. */
  private int factorSigns(int source, Element type, int dword) {
    return switch (type) {
      case F16, BF16 ->
          (negates(source) ? 0x8000 : 0) | (flag(Modifier.NEG_HI, source) ? 0x80000000 : 0);
      case F32, F64 -> negates(source) ? signIn(type, dword) : 0;
      default -> 0;
    };
  }

  private boolean negates(int source) {
    return shape.mfma()
        ? shape.a().equals("f64") && flag(Modifier.BLGP, source)
        : flag(Modifier.NEG_LO, source);
  }

  private static int signIn(Element type, int dword) {
    return type == Element.I32 || (type == Element.F64 && dword % 2 == 0)
        ? 0
        : 1 << (type.bits() - 1);
  }

  private Word flushedFactor(Word word, Element type) {
    if (type == Element.F32 && shape.mfma() && (at.mode() & MODE_KEEPS_F32_DENORMALS) == 0) {
      return word.asF32().flushDenormal().bits();
    }
    if (!flushesHalves()) {
      return word;
    }
    int exponent = type == Element.F16 ? 0x7c00 : 0x7f80;
    Word low = word.and(exponent).equalTo(0).select(0x8000, 0xffff);
    return word.and(low.or(word.and(exponent << 16).equalTo(0).select(0x80000000, 0xffff0000)));
  }

  /** CDNA 2 alone flushes the denormals that go into, and come out of, a product of halves. */
  private boolean flushesHalves() {
    return shape.a().endsWith("f16")
        && target.has(Feature.GFX90A_INSTS)
        && !target.has(Feature.GFX940_INSTS);
  }

  /** Adds C with a word for each element, or two for a double, and tells how many words. */
  private int addAccumulator(Element type) {
    Operand operand = instruction.operand(shape.sparse() ? DST : SRC2);
    int halves = type.bits() == 16 && !replicated() ? 2 : 1;
    var words = new ArrayList<Word>();
    for (int i = 0; i < operand.dwords() * halves; i++) {
      Word word = read(operand, i / halves, type);
      if (type.bits() == 16) {
        word = word.field(replicated() ? chosenHalf() : 16 * (i % 2), 16);
      }
      word = flag(Modifier.NEG_HI, 2) ? word.and(~signIn(type, i)) : word;
      words.add(negates(2) ? word.xor(signIn(type, i)) : word);
    }
    add(type, Math.max(32, type.bits()), words);
    return words.size();
  }

  /** The first bit of the half of each register that holds gfx11's 16-bit C and D. */
  private int chosenHalf() {
    return flag(Modifier.OP_SEL, 2) ? 16 : 0;
  }

  /** Adds the indices, four bits for two elements, and tells where the chosen set starts. */
  private int addIndices(Element a) {
    Operand operand = instruction.operand(SRC2);
    int pairs = sources.getFirst().registers() * 16 / a.bits();
    int key =
        !shape.mfma()
            ? field(Modifier.INDEX_KEY)
            : (field(Modifier.CBSZ) & 3) == 0 ? field(Modifier.ABID) : 0;
    int registers = Math.max(operand.dwords(), pairs / 8);
    var words = new ArrayList<Word>();
    for (int dword = 0; dword < registers; dword++) {
      words.add(at.readInAllLanes(operand, dword));
    }
    add(Element.U4, 4, words);
    return key * pairs % (8 * registers);
  }

  private Scales addScales() {
    addScale(Role.SRC3, Modifier.MATRIX_A_SCALE_FORMAT);
    addScale(Role.SRC4, Modifier.MATRIX_B_SCALE_FORMAT);
    int a = field(Modifier.MATRIX_A_SCALE);
    int b = field(Modifier.MATRIX_B_SCALE);
    return shape.mfma()
        ? new Scales(shape.scaledBlock(), a * at.lanes(), b * at.lanes(), shape.m())
        : new Scales(shape.scaledBlock(), (a & 1) * (32 - shape.m()), (b & 1) * 16, at.lanes());
  }

  private void addScale(Role role, Modifier format) {
    Operand operand = instruction.operand(role);
    var words = new ArrayList<Word>();
    for (int dword = 0; dword < 32 / shape.scaledBlock(); dword++) {
      words.add(
          operand.isVector()
              ? at.readInAllLanes(operand, dword)
              : soleScale(operand).multiply(0x01010101));
    }
    add(chosen(SCALE_FORMATS, format), 8, words);
  }

  private Word soleScale(Operand operand) {
    Word word = at.read(operand, 0);
    if (operand.isConstant() && shape.mfma()) {
      return word.field(23, 8);
    }
    return operand.isConstant() && operand.bits() == 0 ? at.word(UNIT_SCALE) : word.field(0, 8);
  }

  private boolean saturates(Element result) {
    boolean modeCounts =
        shape.mfma()
            ? target.has(Feature.GFX940_INSTS) && result != Element.F64
            : result.bits() == 16 || (result == Element.I32 && target.atLeast(GFX12_5));
    return (modeCounts && (at.mode() & MODE_FP16_OVERFLOW) != 0)
        || (result == Element.I32 && instruction.has(Modifier.CLAMP));
  }

  private void write(Element type, List<Word> results) {
    Operand destination = instruction.operand(DST);
    for (int dword = 0; dword < destination.dwords(); dword++) {
      Word word = results.get(dword);
      if (type.bits() == 16 && replicated()) {
        word = at.readInAllLanes(destination, dword).withField(chosenHalf(), 16, word);
      } else if (type.bits() == 16) {
        word = results.get(2 * dword).withField(16, 16, results.get(2 * dword + 1));
      } else if (flushesHalves()) {
        word = word.asF32().flushDenormal().bits();
      }
      at.writeInAllLanes(destination, dword, word);
    }
  }

  /** One register's worth of an operand. A constant stands for every element. */
  private Word read(Operand operand, int dword, Element type) {
    if (operand.isVector()) {
      return at.readInAllLanes(operand, dword);
    }
    Word word = at.read(operand, type == Element.F64 ? dword % 2 : 0);
    return type.bits() == 16 ? word.withField(16, 16, word) : word;
  }

  private void add(Element type, int stride, List<Word> words) {
    sources.add(new Source(type, stride, words.size()));
    words.forEach(word -> inputs.add(word.row()));
  }

  private int field(Modifier modifier) {
    return instruction.get(modifier);
  }

  private boolean flag(Modifier modifier, int bit) {
    return (field(modifier) >> bit & 1) != 0;
  }
}
