package org.wavemu.emulator.meaning.alu;

import java.util.ArrayList;
import java.util.List;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.floats.ScaledConversion;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.memory.number.SmallFloat;

/** Conversions to and from the floats of 8 bits and fewer, and all those that round at random. */
final class SmallFloatConversions {
  private static final int LFSR_TAPS = 197;

  private final DataType to;
  private final DataType from;
  private final boolean narrows;
  private final List<String> words;

  /** How many values one lane converts. */
  private final int count;

  private SmallFloatConversions(Mnemonic name) {
    to = name.result();
    from = name.source();
    narrows = to.bits() < from.bits();
    words = List.of(name.operation().split("_", -1));
    count =
        switch (words.getLast()) {
          case "pk" -> 2;
          case "pk8" -> 8;
          case "pk16" -> 16;
          case "pk32", "2xpk16" -> 32;
          default -> 1;
        };
  }

  static boolean covers(Mnemonic name) {
    return isSmall(name.result())
        || isSmall(name.source())
        || name.operation().startsWith("cvt_sr");
  }

  static Operation find(Mnemonic name) {
    var conversion = new SmallFloatConversions(name);
    return conversion.narrows ? conversion::narrow : conversion::widen;
  }

  /** The format of a float type of at most 16 bits. */
  static SmallFloat format(Target target, DataType type) {
    boolean brain = type.kind() == DataType.Kind.BRAIN_FLOAT;
    boolean ocp = target.has(Feature.OCP_FP8);
    return switch (type.bits()) {
      case 4 -> SmallFloat.E2M1;
      case 6 -> brain ? SmallFloat.E3M2 : SmallFloat.E2M3;
      case 8 ->
          brain
              ? (ocp ? SmallFloat.E5M2 : SmallFloat.E5M2_FNUZ)
              : (ocp ? SmallFloat.E4M3 : SmallFloat.E4M3_FNUZ);
      default -> brain ? SmallFloat.BF16 : SmallFloat.F16;
    };
  }

  /** The next number of the generator behind {@code v_prng_b32}. */
  static Word nextRandom(Word state) {
    return state.shiftLeft(1).xor(state.shiftRightSigned(31).and(LFSR_TAPS));
  }

  private static boolean isSmall(DataType type) {
    return type.isFloat() && type.bits() < 16;
  }

  private Result widen(Sources in) {
    ScaledConversion conversion = conversion(in, to, from);
    Word scale = scale(in, 1);
    var values = new ArrayList<Word>();
    for (Word code : PackedBits.unpack(from.bits(), count, codes(in))) {
      values.add(Calls.word(conversion, (c, x, by, _) -> c.widen(x, by), code, scale));
    }
    return placed(in, values);
  }

  private Result narrow(Sources in) {
    ScaledConversion conversion = conversion(in, from, to);
    boolean stochastic = words.contains("sr");
    // Two f32 come in two sources, unless the seed and the scale leave room for only one.
    boolean twoSources =
        words.contains("2xpk16")
            || (count == 2 && from.bits() == 32 && !(stochastic && isScaled()));
    int next = twoSources ? 2 : 1;
    Word scale = scale(in, stochastic ? next + 1 : next);
    List<Word> values = twoSources ? interleaved(in) : values(in);
    List<Word> randoms = stochastic ? randoms(in, in.word(next)) : List.of();
    var codes = new ArrayList<Word>();
    for (int i = 0; i < count; i++) {
      codes.add(
          stochastic
              ? Calls.word(
                  conversion,
                  ScaledConversion::narrowStochastically,
                  values.get(i),
                  scale,
                  randoms.get(i))
              : Calls.word(conversion, (c, x, by, _) -> c.narrow(x, by), values.get(i), scale));
    }
    return placed(in, codes);
  }

  private ScaledConversion conversion(Sources in, DataType large, DataType small) {
    Target target = in.at().target();
    SmallFloat format = format(target, small);
    // Gfx12.5 has no other use for the clamp bit of these.
    boolean e5m3 =
        format == SmallFloat.E4M3
            && large.bits() == 32
            && !isScaled()
            && in.instruction().has(Modifier.CLAMP)
            && target.atLeast(Generation.GFX12_5);
    return new ScaledConversion(
        large.format(), e5m3 ? SmallFloat.E5M3 : format, FloatUnit.saturatesSmallFloats(in.at()));
  }

  private boolean isScaled() {
    return words.contains("scalef32") || words.contains("scale");
  }

  private Word scale(Sources in, int n) {
    if (words.contains("scalef32")) {
      return in.word(n).field(23, 8);
    }
    return isScaled() ? blockScale(in, n) : in.at().word(ScaledConversion.UNSCALED);
  }

  /** Gfx12.5 takes a byte from either 16 lanes; the upper 16 lanes may get another byte. */
  private Word blockScale(Sources in, int n) {
    int select = in.instruction().get(Modifier.SCALE_SEL);
    int bit1 = select >> 1 & 1;
    int bit2 = select >> 2 & 1;
    int firstByte;
    int upperLanesAdd;
    if (from.bits() == 8) {
      upperLanesAdd = select >> 3 & 1;
      firstByte = 2 * bit1 + (upperLanesAdd == 0 ? bit2 : 0);
    } else {
      upperLanesAdd = 1 + bit2;
      firstByte = bit2 == 0 ? 2 * bit1 : bit1;
    }
    Word lane = in.at().laneId();
    Word scales =
        in.at()
            .readInAllLanes(in.instruction().operand(Role.source(n)), 0)
            .shuffle(lane.and(15).or(16 * (select & 1)));
    return scales
        .shiftRight(lane.bit(4).select(8 * (firstByte + upperLanesAdd), 8 * firstByte))
        .and(0xff);
  }

  /** The dwords that hold the small floats, moved down if they are a part of one. */
  private List<Word> codes(Sources in) {
    int bits = count * from.bits();
    if (bits >= 32) {
      return in.dwords(0);
    } else if (isScaled()) {
      int index = in.instruction().get(Modifier.OP_SEL) & (32 / bits - 1);
      return List.of(in.dwords(0).getFirst().shiftRight(index * bits));
    }
    return List.of(in.word(0).shiftRight(8 * in.instruction().get(Modifier.BYTE_SEL)));
  }

  private List<Word> values(Sources in) {
    if (count == 1) {
      return List.of(from.bits() == 16 ? in.half(0) : in.word(0));
    }
    return in.elements(0, from.bits(), count);
  }

  private List<Word> interleaved(Sources in) {
    List<Word> even = in.elements(0, 32, count / 2);
    List<Word> odd = in.elements(1, 32, count / 2);
    var values = new ArrayList<Word>();
    for (int i = 0; i < count; i++) {
      values.add((i % 2 == 0 ? even : odd).get(i / 2));
    }
    return values;
  }

  /** Gfx950's forms step the generator for each value. Gfx12.5's spend half its state on each. */
  private List<Word> randoms(Sources in, Word seed) {
    boolean halves = count > 1 && count < 32 && in.at().target().atLeast(Generation.GFX12_5);
    var randoms = new ArrayList<Word>();
    for (Word state = seed; randoms.size() < count; state = nextRandom(state)) {
      randoms.addAll(halves ? List.of(state.shiftLeft(16), state.and(0xffff0000)) : List.of(state));
    }
    return randoms;
  }

  /** A result of less than a dword leaves the rest of its register as it was. */
  private Result placed(Sources in, List<Word> elements) {
    Result packed = Result.packed(to.bits(), elements);
    int bits = count * to.bits();
    if (bits >= 32) {
      return packed;
    }
    Instruction instruction = in.instruction();
    int selects = instruction.get(Modifier.OP_SEL) >> 2 & 3;
    boolean high = instruction.operand(Role.DST).high() || selects >= 2;
    int offset = bits == 16 ? (high ? 16 : 0) : 8 * (selects | instruction.get(Modifier.BYTE_SEL));
    return Result.of(in.destination().withField(offset, bits, packed.word()));
  }
}
