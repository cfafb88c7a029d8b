package org.wavemu.emulator.meaning.memory;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.decoder.instruction.Role;
import org.wavemu.decoder.target.Feature;
import org.wavemu.emulator.lanes.Op;
import org.wavemu.emulator.lanes.Type;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.memory.descriptor.BufferFormat;

/**
 * Buffer loads and stores that convert an element's components.
 *
 * @param format a code of {@link BufferFormat}: a constant if the instruction is typed
 * @param selects for each register of data: 0, 1, or 4 to 7 for a component
 * @param registerBits 32, or 16 for a d16 instruction
 */
record FormattedTransfers(
    Lowering at, OpcodeName name, Word format, List<Word> selects, int registerBits) {
  private static final Op FROM_GFX10 = Op.word1(BufferFormat::fromGfx10);
  private static final Op FROM_GFX11 = Op.word1(BufferFormat::fromGfx11);
  private static final Op BYTES = Op.word1(BufferFormat::bytes);
  private static final Op POSITION = Op.word2(BufferFormat::position);
  private static final Op ONE = Op.word2(BufferFormat::one);
  private static final List<Type> FOUR_WORDS = Collections.nCopies(4, Type.WORD);
  private static final Op UNPACK =
      Op.of(
          Type.WORD,
          FOUR_WORDS,
          (a, b, c, d) -> BufferFormat.unpack((int) a, (int) b, (int) c, (int) d));
  private static final Op PACK =
      Op.of(
          Type.WORD,
          FOUR_WORDS,
          (a, b, c, d) -> BufferFormat.pack((int) a, (int) b, (int) c, (int) d));

  private static final List<Integer> ELEMENT_SIZES = List.of(1, 2, 4, 8, 12, 16);
  private static final int FIRST_COMPONENT = 4;

  static FormattedTransfers of(Lowering at, OpcodeName name) {
    boolean typed = name.has("tbuffer");
    BufferResource resource = BufferResource.read(at, Role.RESOURCE);
    Word format = typed ? at.word(at.instruction().get(Modifier.FORMAT)) : resource.format();
    if (at.target().atLeast(GFX10)) {
      format = (at.target().atLeast(GFX11) ? FROM_GFX11 : FROM_GFX10).word(format);
    }
    var selects = new ArrayList<Word>();
    // The name ends in x, xy, xyz or xyzw.
    for (int n = 0; n < name.words().getLast().length(); n++) {
      selects.add(typed ? at.word(FIRST_COMPONENT + n) : resource.select(n));
    }
    return new FormattedTransfers(at, name, format, selects, name.has("d16") ? 16 : 32);
  }

  void load() {
    Place place = BufferAddresses.place(at);
    var element = new ArrayList<>(Collections.nCopies(4, at.word(0)));
    for (int bytes : ELEMENT_SIZES) {
      List<Word> dwords = ofSize(place, bytes).load(bytes);
      for (int dword = 0; dword < dwords.size(); dword++) {
        element.set(dword, element.get(dword).or(dwords.get(dword)));
      }
    }
    var values = new ArrayList<Word>();
    for (Word select : selects) {
      Word component = select.and(3);
      Word position = POSITION.word(format, component);
      Word bits = Operands.pick(element, position.shiftRight(5)).shiftRight(position);
      Word value = UNPACK.word(format, component, bits, at.word(registerBits));
      Word constant = select.equalTo(1).select(ONE.word(format, at.word(registerBits)), at.word(0));
      values.add(select.lessThan(FIRST_COMPONENT).select(constant, value));
    }
    Transfers.deliverLoaded(at, packed() ? inPairs(values) : values);
  }

  /** The whole element is written. A component that no register selects is zero. */
  void store() {
    List<Word> data = Operands.dwords(at, Role.DATA0);
    var element = new ArrayList<>(Collections.nCopies(4, at.word(0)));
    for (int component = 0; component < 4; component++) {
      Word value = at.word(0);
      for (int n = selects.size() - 1; n >= 0; n--) {
        int half = name.has("hi") ? 1 : n % 2;
        Word register = packed() ? data.get(n / 2).field(16 * half, 16) : data.get(n);
        value = selects.get(n).equalTo(FIRST_COMPONENT + component).select(register, value);
      }
      Word position = POSITION.word(format, at.word(component));
      Word bits = PACK.word(format, at.word(component), value, at.word(registerBits));
      for (int dword = 0; dword <= component; dword++) {
        Word here = position.shiftRight(5).equalTo(dword).select(bits, at.word(0));
        element.set(dword, element.get(dword).or(here.shiftLeft(position)));
      }
    }
    Place place = BufferAddresses.place(at);
    for (int bytes : ELEMENT_SIZES) {
      ofSize(place, bytes).store(bytes, element.subList(0, Math.ceilDiv(bytes, 4)));
    }
  }

  /** An access has a fixed size, so there is one for each that the format may have. */
  private Place ofSize(Place place, int bytes) {
    return place.allOrNothing(bytes).onlyIf(BYTES.word(format).equalTo(bytes));
  }

  private boolean packed() {
    return registerBits == 16 && !at.target().has(Feature.UNPACKED_D16);
  }

  private List<Word> inPairs(List<Word> halves) {
    var dwords = new ArrayList<Word>();
    for (int n = 0; n < halves.size(); n += 2) {
      dwords.add(
          n + 1 < halves.size()
              ? halves.get(n).withField(16, 16, halves.get(n + 1))
              : Operands.withHalf(at, n / 2, name.has("hi"), halves.get(n)));
    }
    return dwords;
  }
}
