package org.wavemu.decoder.instruction;

import static org.wavemu.decoder.target.Generation.GFX10;
import static org.wavemu.decoder.target.Generation.GFX11;
import static org.wavemu.decoder.target.Generation.GFX12;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.target.Target;

/** The address of an image access: one tuple, or from gfx10 a list of registers in any order. */
final class ImageAddressSlot implements Slot {
  private static final int LARGEST_EXACT_TUPLE = 12;
  private static final int LARGEST_TUPLE = 16;

  private final OperandCoding coding;
  private final Target target;
  private final List<String> nameParts;
  private final @Nullable Field extraDwords;

  /** The fields of the list's entries. */
  private final List<Field> entries = new ArrayList<>();

  ImageAddressSlot(Opcode opcode, Layout layout, OperandCoding coding) {
    this.coding = coding;
    target = coding.target();
    nameParts = Table.split(opcode.name(), '_');
    extraDwords = layout.find(".address_dwords");
    entries.add(coding.field());
    // The other entries are the bytes from the third dword on.
    int end = target.before(GFX10) ? 0 : target.before(GFX11) ? 160 : 96;
    for (int bit = target.atLeast(GFX12) ? 72 : 64; bit < end; bit += Byte.SIZE) {
      entries.add(new Field("v" + (bit + 7) + ":" + bit));
    }
    Field fifth = layout.find(".address4");
    if (fifth != null) {
      entries.add(fifth);
    }
  }

  @Override
  public boolean decode(Decoding in) {
    int extra = extraDwords == null ? 0 : extraDwords.get(in.words());
    in.extend(extra);
    List<Integer> sizes = sizes(in, extra > 0 || target.atLeast(GFX12));
    if (extra > 0 && sizes.size() > 1 + Integer.BYTES * extra) {
      return false;
    }
    for (int i = 0; i < sizes.size(); i++) {
      if (!in.add(coding.decode(entries.get(i).get(in.words()), sizes.get(i), 0, in))) {
        return false;
      }
    }
    return true;
  }

  /** The dwords in each entry. Before gfx10 the bits do not say, so it is the fewest possible. */
  private List<Integer> sizes(Decoding in, boolean listed) {
    if (target.before(GFX10)) {
      return List.of(coding.dwords(in.waveSize()));
    }
    boolean tracesRay = nameParts.contains("ray");
    List<Integer> ray = tracesRay ? ray(in.has(Modifier.A16)) : List.of();
    int total = tracesRay ? ray.stream().mapToInt(size -> size).sum() : dwords(in);
    if (!listed) {
      return List.of(total > LARGEST_EXACT_TUPLE ? LARGEST_TUPLE : total);
    } else if (tracesRay && target.atLeast(GFX11)) {
      return ray;
    }
    int count = Math.min(total, entries.size());
    List<Integer> sizes = new ArrayList<>(Collections.nCopies(count - 1, 1));
    sizes.add(total - (count - 1));
    return sizes;
  }

  /** Node, extent, origin, direction and its inverse; the newest end with the node instead. */
  private List<Integer> ray(boolean halves) {
    if (nameParts.contains("dual") || nameParts.contains("bvh8")) {
      return List.of(2, 2, 3, 3, nameParts.contains("dual") ? 2 : 1);
    }
    int node = nameParts.contains("bvh64") ? 2 : 1;
    return halves ? List.of(node, 1, 3, 3) : List.of(node, 1, 3, 3, 3);
  }

  private int dwords(Decoding in) {
    int dimension = in.get(Modifier.DIM);
    int offsetBiasAndComparand = count("o", "b", "c");
    int coordinates = nameParts.contains("resinfo") ? 0 : ImageDimension.coordinates(dimension);
    int components = coordinates + count("l", "cl", "mip", "resinfo");
    int axes = ImageDimension.axes(dimension);
    int gradient = nameParts.contains("g16") ? (axes + 1) / 2 : axes;
    return offsetBiasAndComparand
        + 2 * gradient * count("d", "cd")
        + (in.has(Modifier.A16) ? (components + 1) / 2 : components);
  }

  private int count(String... parts) {
    return (int) Arrays.stream(parts).filter(nameParts::contains).count();
  }

  @Override
  public void print(Instruction instruction, StringBuilder text) {
    List<String> names =
        instruction.operands().stream()
            .filter(operand -> operand.role() == Role.ADDRESS)
            .map(RegisterNames::text)
            .toList();
    text.append(names.size() == 1 ? names.getFirst() : "[" + String.join(", ", names) + "]");
  }

  @Override
  public void assemble(Encoding out) {
    Cursor text = out.text();
    boolean listed = target.atLeast(GFX10) && text.accept("[");
    int count = 0;
    do {
      int column = text.column();
      Operand operand = RegisterNames.parse(text).withRole(Role.ADDRESS);
      entries.get(count++).put(out.words(), coding.encode(operand, 0, column));
      if (target.atLeast(GFX10)) {
        out.expect(operand, column);
      }
    } while (listed && count < entries.size() && text.accept(","));
    if (listed) {
      text.expect("]");
    }
    if (extraDwords != null) {
      int extra = Math.ceilDiv(count - 1, Integer.BYTES);
      extraDwords.put(out.words(), extra);
      out.extend(extra);
    }
  }
}
