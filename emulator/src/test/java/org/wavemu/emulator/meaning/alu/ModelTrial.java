package org.wavemu.emulator.meaning.alu;

import static org.assertj.core.api.Assertions.fail;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Generation;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.meaning.alu.HostModel.Lane;
import org.wavemu.emulator.meaning.alu.HostModel.Slot;
import org.wavemu.emulator.wave.Layout;

/** Runs one opcode on seeded inputs under a random EXEC, and holds it to its host model. */
final class ModelTrial {
  private static final Pattern TYPES = Pattern.compile("_(" + HostModel.TYPE + ")(?=_|$)");
  private static final Pattern COUNT = Pattern.compile("_pk(\\d+)_");

  /** The destination is register 0, and source n starts at {@code (n + 1) * SPACING}. */
  private static final int SPACING = 32;

  private final Target target;
  private final String name;
  private final HostModel model;
  private final Random random;
  private final boolean scalar;
  private final int lanes;
  private final List<Slot> sources = new ArrayList<>();
  private final @Nullable Slot result;
  private final List<BigInteger> constants = new ArrayList<>();
  private final String text;

  ModelTrial(Target target, int waveSize, Opcode opcode, HostModel model, Random random) {
    this.target = target;
    this.name = opcode.name();
    this.model = model;
    this.random = random;
    this.lanes = waveSize;
    this.scalar = name.startsWith("s_") || name.startsWith("v_s_");
    String[] sides = model.signature().split("<-", -1);
    String vcc = waveSize == 32 ? "vcc_lo" : "vcc";
    String resultType = sides[0].replace("carry", "").replace(",", "");
    result = resultType.isEmpty() ? null : slot(resultType);
    var operands = new StringJoiner(", ", opcode.mnemonic() + " ", "");
    if (result != null) {
      operands.add(register(0, result));
    }
    if (sides[0].contains("carry") && !(writesExec() && target.atLeast(Generation.GFX10))) {
      operands.add(vcc);
    }
    for (String source : sides[1].split(",", -1)) {
      if (source.equals("carry")) {
        operands.add(vcc);
        continue;
      }
      Slot slot = slot(source);
      sources.add(slot);
      constants.add(value(slot));
      if (slot.mark().isEmpty()) {
        operands.add(register(firstRegister(sources.size() - 1), slot));
      } else if (!slot.mark().equals("=")) {
        operands.add(
            "0x"
                + Long.toHexString(
                    constants.getLast().longValue() & (-1L >>> (64 - slot.type().bits()))));
      }
    }
    text = operands.toString();
  }

  static long mostlyOnes(Random random) {
    return random.longs(2).reduce(0, (a, b) -> a | b);
  }

  void run(int rounds) {
    TestWave wave = TestWave.of(target.name(), lanes, text);
    for (int round = 0; round < (scalar ? 16 * rounds : rounds); round++) {
      runOnce(wave);
    }
  }

  private void runOnce(TestWave wave) {
    long exec = mostlyOnes(random) | 1;
    long flags = random.nextLong();
    int count = scalar ? 1 : lanes;
    List<List<BigInteger>> inputs = Stream.generate(this::laneInputs).limit(count).toList();
    wave.exec(exec).sgprPair(ScalarRegisters.VCC_LO, flags).sgpr(Layout.SCC, (int) flags & 1);
    for (int n = 0; n < sources.size(); n++) {
      for (int dword = 0; dword < sources.get(n).dwords(); dword++) {
        int source = n;
        int shift = 32 * dword;
        IntUnaryOperator value = lane -> inputs.get(lane).get(source).shiftRight(shift).intValue();
        int register = firstRegister(n) + dword;
        var _ = scalar ? wave.sgpr(register, value.applyAsInt(0)) : wave.vgpr(register, value);
      }
    }
    wave.run();
    long flagsAfter =
        scalar
            ? wave.sgpr(Layout.SCC)
            : wave.sgprPair(writesExec() ? ScalarRegisters.EXEC_LO : ScalarRegisters.VCC_LO);
    boolean writesMask = model.signature().contains("carry<-");
    for (int lane = 0; lane < count; lane++) {
      boolean flag = (flags >> lane & 1) != 0;
      boolean active = (exec >> lane & 1) != 0;
      flag = active ? check(wave, lane, flag, inputs.get(lane)) : flag && !writesMask;
      if (flag != ((flagsAfter >> lane & 1) != 0)) {
        fail("%s: the flag should be %b", describe(lane, inputs.get(lane)), flag);
      }
    }
  }

  /** Checks a lane's result, and returns what its flag should be. */
  private boolean check(TestWave wave, int id, boolean flagBefore, List<BigInteger> inputs) {
    Slot slot = result != null ? result : sources.getFirst();
    BigInteger actual = BigInteger.ZERO;
    for (int dword = slot.dwords() - 1; dword >= 0; dword--) {
      int word = wave.wave().frame()[scalar ? dword : wave.wave().code().layout().row(dword) + id];
      actual = actual.shiftLeft(32).or(BigInteger.valueOf(Integer.toUnsignedLong(word)));
    }
    boolean flag = flagBefore;
    for (int index = 0; index < slot.count(); index++) {
      var lane = new Lane(name, slot.type(), id, index, flagBefore, sources, inputs);
      Number expected = model.function().apply(lane);
      flag = lane.flag;
      long element = slot.element(actual, index);
      if (result != null && !agrees(slot.type(), expected, element)) {
        fail("%s: element %d is %x, not %s", describe(id, inputs), index, element, expected);
      }
    }
    return flag;
  }

  private boolean agrees(HostType type, Number expected, long actual) {
    if (!type.isFloat()) {
      return type.integer(expected.longValue()) == actual;
    }
    long bits = type.encode(expected.doubleValue());
    return Double.isNaN(type.decode(bits))
        ? Double.isNaN(type.decode(actual))
        : Math.abs(bits - actual) <= model.ulps() && (bits < 0) == (actual < 0);
  }

  private List<BigInteger> laneInputs() {
    var inputs = new ArrayList<BigInteger>();
    for (int n = 0; n < sources.size(); n++) {
      Slot slot = sources.get(n);
      boolean repeats = n > 0 && slot.equals(sources.getFirst()) && random.nextInt(8) == 0;
      inputs.add(
          slot.mark().startsWith("#")
              ? constants.get(n)
              : repeats ? inputs.getFirst() : value(slot));
    }
    return inputs;
  }

  /** Random elements, with noise in the bits above them. */
  private BigInteger value(Slot slot) {
    BigInteger value = new BigInteger(32, random);
    BigInteger mask = BigInteger.ONE.shiftLeft(slot.type().bits()).subtract(BigInteger.ONE);
    for (int i = 0; i < slot.count(); i++) {
      value =
          value
              .shiftLeft(slot.type().bits())
              .or(BigInteger.valueOf(slot.type().random(random)).and(mask));
    }
    return value;
  }

  private Slot slot(String description) {
    List<String> types = TYPES.matcher(name).results().map(match -> match.group(1)).toList();
    String[] parts = description.replaceAll("[=#]", "").split("\\*", -1);
    String typeName =
        switch (parts[0]) {
          case "R" -> types.getFirst();
          case "T" -> types.getLast();
          case "U" -> types.getLast().replace("i", "");
          default -> parts[0];
        };
    var type = new HostType(typeName, target.has(Feature.OCP_FP8));
    Matcher count = COUNT.matcher(name);
    int elements =
        switch (parts.length == 1 ? "" : parts[1]) {
          case "" -> name.startsWith("v_pk_") ? 2 : 1;
          case "N" -> count.find() ? Integer.parseInt(count.group(1)) : 2;
          case "D" -> 32 / type.bits();
          default -> Integer.parseInt(parts[1]);
        };
    return new Slot(type, elements, description.replaceAll("[^=#]", ""));
  }

  private int firstRegister(int source) {
    return sources.get(source).mark().equals("=") ? 0 : (source + 1) * (scalar ? 4 : SPACING);
  }

  private String register(int first, Slot slot) {
    String file = scalar ? "s" : "v";
    return slot.dwords() == 1
        ? file + first
        : "%s[%d:%d]".formatted(file, first, first + slot.dwords() - 1);
  }

  private boolean writesExec() {
    return name.matches("v_cmps?x_.*");
  }

  private String describe(int lane, List<BigInteger> inputs) {
    return "%s on %s, lane %d of %s"
        .formatted(text, target.name(), lane, inputs.stream().map(v -> v.toString(16)).toList());
  }
}
