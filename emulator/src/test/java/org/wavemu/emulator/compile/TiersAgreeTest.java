package org.wavemu.emulator.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.wavemu.decoder.instruction.AssemblyException;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Instruction;
import org.wavemu.decoder.instruction.InstructionAssembler;
import org.wavemu.decoder.instruction.Printer;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.Options;
import org.wavemu.emulator.TestWave;
import org.wavemu.emulator.dispatch.Tier;
import org.wavemu.emulator.fault.Fault;
import org.wavemu.emulator.fault.FaultException;
import org.wavemu.emulator.meaning.control.Control;
import org.wavemu.emulator.wave.Layout;
import org.wavemu.memory.Allocation;

/**
 * Random instructions leave the same registers and memory, or stop at the same fault, whether they
 * are stepped, interpreted in blocks, or compiled. {@code -Dwavemu.sequences=N} tries more.
 */
class TiersAgreeTest {
  private static final int REGISTERS = 8;
  private static final int BUFFER_WORDS = 1024;
  private static final Pattern REGISTER =
      Pattern.compile("\\b([vs])(?:(\\d+)\\b|\\[(\\d+):(\\d+)])");
  private static final List<String> SIZES =
      List.of("ubyte", "sshort", "dword", "dwordx2", "dwordx4");
  private static final List<String> STORE_SIZES =
      List.of("byte", "short", "dword", "dwordx2", "dwordx4");
  private static final List<String> DATA = List.of("v2", "v3", "v4", "v[2:3]", "v[4:7]");

  static Stream<Arguments> sequences() {
    return Stream.of(
            "gfx803 64",
            "gfx900 64",
            "gfx950 64",
            "gfx1030 32",
            "gfx1100 32",
            "gfx1100 64",
            "gfx1201 32",
            "gfx1250 32")
        .map(name -> name.split(" "))
        .flatMap(name ->
            IntStream.range(0, Integer.getInteger("wavemu.sequences", 10))
                .mapToObj(seed -> Arguments.of(name[0], Integer.valueOf(name[1]), seed)));
  }

  @ParameterizedTest
  @MethodSource("sequences")
  void onRandomInstructions(String target, int lanes, int seed) {
    var random = new Random(target.hashCode() + 1000L * seed + lanes);
    var lines = new ArrayList<String>();
    while (lines.size() < 30) {
      String line =
          random.nextInt(5) == 0 ? access(random) : arithmetic(Target.named(target), lanes, random);
      if (assembles(Target.named(target), lanes, line)) {
        lines.add(line);
      }
    }
    String text = String.join("\n", lines);

    Outcome stepped = run(target, lanes, text, seed, Tier.INTERPRETED, true);

    assertThat(run(target, lanes, text, seed, Tier.INTERPRETED, false)).as(text).isEqualTo(stepped);
    assertThat(run(target, lanes, text, seed, Tier.COMPILED, false)).as(text).isEqualTo(stepped);
  }

  /** A fault leaves a block's registers unwritten, so then only memory is compared. */
  private record Outcome(Fault fault, List<Integer> memory, List<Integer> registers) {}

  private static Outcome run(
      String target, int lanes, String text, int seed, Tier tier, boolean inSteps) {
    var random = new Random(seed);
    TestWave wave =
        TestWave.of(
            target, lanes, Options.defaults().withChecks(Options.Checks.NONE).withTier(tier), text);
    Allocation buffer = wave.buffer(random.ints(BUFFER_WORDS).toArray());
    for (int register = 0; register < 2 * REGISTERS; register++) {
      wave.sgpr(register, random.nextInt());
      wave.vgpr(
          register,
          _ -> seed % 3 == 0 ? random.nextInt() : Float.floatToIntBits(random.nextFloat(-9, 9)));
    }
    // The addresses: side by side, all the same, strided, scattered, and unaligned.
    wave.vgpr(100, lane -> 4 * lane).vgpr(101, _ -> 64).vgpr(102, lane -> 16 * lane);
    wave.vgpr(103, _ -> 4 * random.nextInt(256)).vgpr(104, _ -> random.nextInt(1024));
    wave.sgprPair(100, buffer.address()).sgpr(ScalarRegisters.M0, seed % 4);
    if (seed % 2 == 1) {
      wave.exec(random.nextLong() >>> (64 - lanes));
    }
    Fault fault = null;
    try {
      wave = inSteps ? wave.runInSteps() : wave.run();
    } catch (FaultException e) {
      fault = e.fault();
    }
    Layout layout = wave.wave().code().layout();
    int[] registers =
        fault == null ? Arrays.copyOf(wave.wave().frame(), layout.registersEnd()) : new int[0];
    IntStream memory = IntStream.concat(Arrays.stream(buffer.words()), Arrays.stream(wave.lds()));
    return new Outcome(fault, memory.boxed().toList(), Arrays.stream(registers).boxed().toList());
  }

  /** Now and then the offset takes some lanes out of bounds. */
  private static String access(Random random) {
    int size = random.nextInt(SIZES.size());
    String address = "v" + (100 + random.nextInt(5));
    int offset = random.nextInt(25) == 0 ? 4000 : 4 * random.nextInt(64);
    return switch (random.nextInt(4)) {
      case 0 ->
          "global_load_%s %s, %s, s[100:101] offset:%d"
              .formatted(SIZES.get(size), DATA.get(size), address, offset);
      case 1 ->
          "global_store_%s %s, %s, s[100:101] offset:%d"
              .formatted(STORE_SIZES.get(size), address, DATA.get(size), offset);
      case 2 -> "ds_read_b64 v[0:1], %s offset:%d".formatted(address, offset);
      default -> "ds_write_b32 %s, v1 offset:%d".formatted(address, offset);
    };
  }

  /** Decodes random bytes, and moves the operands into a few registers, so that they meet. */
  private static String arithmetic(Target target, int lanes, Random random) {
    var decoder = new Decoder(target, lanes);
    var bytes = new byte[20];
    while (true) {
      random.nextBytes(bytes);
      // The long vector encodings are few among random bytes, and their modifiers seldom valid.
      if (random.nextBoolean()) {
        bytes[3] = (byte) (0xc8 + random.nextInt(16));
        bytes[1] &= (byte) sparseBits(random);
        bytes[7] &= (byte) (sparseBits(random) | 7);
      }
      Instruction instruction = decoder.decode(bytes, 0);
      if (instruction != null
          && (instruction.format().isVectorAlu() || instruction.format().isScalarAlu())
          && Control.find(instruction.name()) == null) {
        return REGISTER.matcher(Printer.print(instruction)).replaceAll(TiersAgreeTest::lowered);
      }
    }
  }

  private static int sparseBits(Random random) {
    int half = random.nextInt();
    return half & random.nextInt();
  }

  private static String lowered(MatchResult register) {
    if (register.group(2) != null) {
      return register.group(1) + Integer.parseInt(register.group(2)) % REGISTERS;
    }
    int first = Integer.parseInt(register.group(3));
    int last = Integer.parseInt(register.group(4));
    return "%s[%d:%d]"
        .formatted(register.group(1), first % REGISTERS, first % REGISTERS + last - first);
  }

  private static boolean assembles(Target target, int lanes, String line) {
    try {
      return !line.contains("lds_direct")
          && !line.contains("pops_")
          && new InstructionAssembler(target, lanes).assemble(line).length > 0;
    } catch (AssemblyException _) {
      return false;
    }
  }
}
