package org.wavemu.decoder.instruction;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.wavemu.decoder.target.Target;

/** Random machine code, most of it valid, that visits every form of every opcode in turn. */
final class RandomCode {
  private static final int[] LITERALS = {
    0, 64, -16, 0x3c00, 0x3f80, 0x3f800000, 0x3ff00000, 0xffff
  };

  private static final int SDWA = 0xf9;

  private final Random random;
  private final Decoder decoder;
  private final List<Form> forms = new ArrayList<>();
  private final List<Form> secondHalves = new ArrayList<>();
  private int next;

  RandomCode(Target target, int waveSize, long seed) {
    random = new Random(seed);
    decoder = new Decoder(target, waveSize);
    for (Opcode opcode : decoder.opcodes()) {
      (opcode.layout().isSecondHalf() ? secondHalves : forms).addAll(opcode.forms());
    }
    Collections.shuffle(forms, random);
  }

  /** The next instruction, followed by enough bytes for any literal. */
  byte[] next() {
    int[] words = new int[Layout.MAX_DWORDS + 1];
    List<Form> halves = new ArrayList<>(List.of(forms.get(next++ % forms.size())));
    if (halves.getFirst().isPairHalf()) {
      Format format = halves.getFirst().format();
      List<Form> fitting = secondHalves.stream().filter(form -> form.format() == format).toList();
      halves.add(fitting.get(random.nextInt(fitting.size())));
    }
    halves.forEach(form -> putDefaults(form, words));
    int dwords = halves.getFirst().layout().dwords();
    for (int i = dwords; i < words.length; i++) {
      words[i] = literal();
    }
    halves.forEach(form -> fill(form.layout(), words));
    if (halves.getFirst().format() == Format.MIMG && dwords == 3) {
      words[2] = random.nextBoolean() ? random.nextInt() : words[2];
    }
    if (random.nextInt(8) == 0) {
      // This finds any field that the tables do not know of.
      words[random.nextInt(dwords)] ^= 1 << random.nextInt(Integer.SIZE);
    }
    // An SDWA select with no meaning crashes LLVM, which also reads the spare words at the end.
    boolean crashes =
        ((words[0] & 0x1ff) == SDWA && text(words).isEmpty())
            || Arrays.stream(words).skip(1).anyMatch(word -> (word & 0x800001ff) == SDWA);
    return crashes ? next() : bytes(words);
  }

  private static void putDefaults(Form form, int[] words) {
    var blank = new Encoding(form, new Cursor("", 0, Expressions.NONE), 32, false);
    form.template().put(blank.words());
    form.modifiers().forEach(modifier -> modifier.putDefault(blank));
    new Form.Template(blank.words()).put(words);
  }

  private int literal() {
    return switch (random.nextInt(4)) {
      case 0 -> LITERALS[random.nextInt(LITERALS.length)];
      case 1 -> random.nextInt(1 << 16);
      default -> random.nextInt();
    };
  }

  /** Changes fields at random, but mostly keeps only changes that show in the text. */
  private void fill(Layout layout, int[] words) {
    List<String> keys = new ArrayList<>(layout.keys());
    keys.remove("op");
    for (int round = 0; round < 2; round++) {
      for (String key : keys) {
        boolean isOperand = Character.isUpperCase(key.charAt(0));
        if (isOperand || random.nextBoolean()) {
          Field field = layout.field(key);
          int old = field.get(words);
          String before = text(words);
          field.put(words, isOperand ? operandCode(field) : value(field, old));
          String after = text(words);
          boolean legalises = before.isEmpty() && isOperand;
          if ((after.isEmpty() || after.equals(before)) && !legalises && random.nextInt(200) != 0) {
            field.put(words, old);
          }
        }
      }
    }
  }

  private int value(Field field, int old) {
    if (field.width() <= 4) {
      // One bit at a time, so that an unused bit is not kept along with a used one.
      return old ^ 1 << random.nextInt(field.width());
    }
    return random.nextInt(1 << (random.nextBoolean() ? field.width() : Math.min(field.width(), 8)));
  }

  private int operandCode(Field field) {
    int agpr = random.nextInt(2) << 9;
    int code =
        switch (random.nextInt(12)) {
          case 0, 1 -> random.nextInt(26) * 4;
          case 2 -> 100 + random.nextInt(28);
          case 3 -> 128 + random.nextInt(81);
          case 4 -> 230 + random.nextInt(25);
          case 5 -> Constants.LITERAL;
          case 6 -> OperandCoding.VGPR + random.nextInt(256);
          default -> OperandCoding.VGPR + random.nextInt(112) * 2;
        };
    return field.holds(code + agpr) ? code + agpr : code;
  }

  private String text(int[] words) {
    Instruction instruction = decoder.decode(bytes(words), 0);
    return instruction == null ? "" : Printer.print(instruction);
  }

  static byte[] bytes(int[] words) {
    ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES * words.length);
    buffer.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words);
    return buffer.array();
  }
}
