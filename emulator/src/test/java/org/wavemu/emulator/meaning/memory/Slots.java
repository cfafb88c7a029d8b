package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;
import static org.wavemu.decoder.target.Generation.GFX8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wavemu.decoder.instruction.Decoder;
import org.wavemu.decoder.instruction.Format;
import org.wavemu.decoder.instruction.Opcode;
import org.wavemu.decoder.instruction.ScalarRegisters;
import org.wavemu.decoder.target.Feature;
import org.wavemu.decoder.target.Target;
import org.wavemu.emulator.TestWave;
import org.wavemu.memory.Allocation;

/**
 * Runs one load, store or atomic of any family. Each lane has a slot of memory to itself, filled at
 * random, and points {@link #AT} bytes into it.
 */
final class Slots {
  static final int AT = 16;
  static final List<String> TARGETS =
      List.of(
          "gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx950", "gfx1010",
          "gfx1030", "gfx1100", "gfx1201", "gfx1250");

  private static final int WORDS = 16;
  private static final int SCALAR_WORDS = 32;
  private static final int DATA = 16;
  private static final int RESULT = 32;
  private static final int PRELOAD = 64;

  private final Target target;
  private final Opcode opcode;
  private final boolean scalar;
  private final int slotWords;

  /** Each lane's slot, before and after {@link #run}. */
  final ByteBuffer[] memory;

  /** Each lane's data registers before the run, and its result registers after it. */
  final ByteBuffer[] registers;

  Slots(String target, Opcode opcode, Random random) {
    this.target = Target.named(target);
    this.opcode = opcode;
    this.scalar = opcode.format() == Format.SMEM;
    this.slotWords = scalar ? SCALAR_WORDS : WORDS;
    int lanes = scalar ? 1 : this.target.defaultWaveSize();
    memory =
        Stream.generate(() -> filled(slotWords, random)).limit(lanes).toArray(ByteBuffer[]::new);
    registers =
        Stream.generate(() -> filled(WORDS, random)).limit(lanes).toArray(ByteBuffer[]::new);
  }

  /** The target's opcodes whose names match, without those that load to LDS. */
  static List<Opcode> opcodes(String target, String pattern) {
    Target named = Target.named(target);
    return new Decoder(named, named.defaultWaveSize())
        .opcodes().stream()
            .filter(
                opcode -> opcode.name().matches(pattern) && !opcode.mnemonic().contains("_lds_"))
            .toList();
  }

  static ByteBuffer copy(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.limit())
        .put(0, bytes, 0, bytes.limit())
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer filled(int words, Random random) {
    var bytes = new byte[4 * words];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Runs with this many dwords of result, and with so many operands of so many dwords. */
  void run(int resultDwords, int operands, int dwords) {
    String text = text(resultDwords, operands, dwords);
    TestWave wave = TestWave.of(target.name(), target.defaultWaveSize(), preload() + text);
    Allocation buffer = wave.buffer(new int[memory.length * slotWords]);
    int[] words = opcode.format() == Format.DS ? wave.lds() : buffer.words();
    point(wave, buffer);
    for (int n = 0; n < WORDS; n++) {
      int at = 4 * n;
      for (int first : List.of(DATA, RESULT)) {
        wave.vgpr(first + n, lane -> registers[lane % registers.length].getInt(at));
        wave.sgpr(first + n, registers[0].getInt(at));
      }
      wave.vgpr(PRELOAD + n, lane -> memory[lane % memory.length].getInt(at));
    }
    for (int n = 0; n < memory.length * slotWords; n++) {
      words[n] = memory[n / slotWords].getInt(n % slotWords * 4);
    }

    wave.run();

    boolean inPlace = operands > 0 && (scalar || opcode.format() == Format.MUBUF);
    for (int lane = 0; lane < memory.length; lane++) {
      for (int n = 0; n < slotWords; n++) {
        int word =
            opcode.format() == Format.SCRATCH
                ? wave.wave().scratch().words()[n * memory.length + lane]
                : words[lane * slotWords + n];
        memory[lane].putInt(4 * n, word);
      }
      for (int n = 0; n < WORDS; n++) {
        int register = (inPlace ? DATA : RESULT) + n;
        registers[lane].putInt(4 * n, scalar ? wave.sgpr(register) : wave.vgpr(register)[lane]);
      }
    }
  }

  private void point(TestWave wave, Allocation buffer) {
    long start = buffer.address();
    wave.sgprPair(8, start).sgpr(10, 0).sgpr(ScalarRegisters.M0, -1);
    wave.vgpr(0, lane -> 4 * WORDS * lane).vgpr(1, _ -> 0);
    wave.vgpr(2, lane -> (int) start + 4 * WORDS * lane + AT).vgpr(3, _ -> (int) (start >> 32));
    Descriptors.raw(wave, target.name(), start, (int) buffer.size());
  }

  /** Scratch starts as poison, so the wave fills it itself. */
  private String preload() {
    var text = new StringBuilder();
    String store = target.atLeast(GFX11) ? "scratch_store_b32" : "scratch_store_dword";
    for (int n = 0; n < WORDS && opcode.format() == Format.SCRATCH; n++) {
      text.append("%s off, v%d, s10 offset:%d\n".formatted(store, PRELOAD + n, 4 * n));
    }
    return text.toString();
  }

  private String text(int resultDwords, int operands, int dwords) {
    String result = resultDwords == 0 ? "" : range(RESULT, resultDwords) + ", ";
    String data = operands == 0 ? "" : range(DATA, operands * dwords) + ", ";
    String returns =
        resultDwords == 0 || operands == 0
            ? ""
            : target.atLeast(GFX12)
                ? " th:TH_ATOMIC_RETURN"
                : target.has(Feature.GFX940_INSTS) && !scalar ? " sc0" : " glc";
    String only = operands == 0 ? result : data;
    String rest =
        switch (opcode.format()) {
          case SMEM ->
              only
                  + (opcode.name().contains("buffer") ? "s[4:7], " : "s[8:9], ")
                  + (target.atLeast(GFX8) ? AT : AT / 4)
                  + returns;
          case DS ->
              IntStream.range(0, operands)
                  .mapToObj(n -> ", " + range(DATA + n * dwords, dwords))
                  .collect(Collectors.joining("", result + "v0", " offset:" + AT));
          case MUBUF ->
              "%sv0, s[4:7], %s offen offset:%d%s"
                  .formatted(only, Descriptors.noOffset(target.name()), AT, returns);
          case FLAT -> (result + "v[2:3], " + data).replaceAll(", $", "") + returns;
          case GLOBAL -> result + "v0, " + data + "s[8:9] offset:" + AT + returns;
          default -> result + "v1, " + data + "off offset:" + AT;
        };
    return opcode.mnemonic() + " " + rest;
  }

  private String range(int first, int count) {
    String file = scalar ? "s" : "v";
    return count == 1 ? file + first : "%s[%d:%d]".formatted(file, first, first + count - 1);
  }
}
