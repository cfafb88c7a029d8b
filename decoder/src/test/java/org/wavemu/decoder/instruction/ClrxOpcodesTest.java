package org.wavemu.decoder.instruction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.wavemu.decoder.target.Target;
import org.wavemu.testing.Project;

/** Checks the opcode numbers of gfx6 to gfx10 against those of CLRX, a second opinion. */
class ClrxOpcodesTest {
  private static final Map<String, String> TARGETS =
      Map.of(
          "gfx6", "gfx600",
          "gfx7", "gfx700",
          "gfx8", "gfx803",
          "gfx9", "gfx900",
          "gfx906", "gfx906",
          "gfx10", "gfx1010",
          "gfx1011", "gfx1011");

  /** An opcode number, to which CLRX may give several mnemonics. */
  private record Place(String generation, String layout, int number) {}

  @Test
  void everyOpcodeDecodesUnderOneOfItsNamesOrIsAListedDisagreement() throws IOException {
    Path table = Project.path("../shared/hardware/gcn-opcodes.csv");
    assumeTrue(Files.exists(table), "CLRX's table is not at " + table);
    Map<Place, List<String>> mnemonics = new LinkedHashMap<>();
    for (String line : Files.readAllLines(table).stream().skip(1).toList()) {
      String[] cells = line.split(",", -1);
      for (String generation : Table.split(cells[3], ' ')) {
        var place = new Place(generation, layout(cells[0], cells[1]), Integer.parseInt(cells[2]));
        mnemonics.computeIfAbsent(place, _ -> new ArrayList<>()).add(cells[0]);
      }
    }

    Map<String, String> disagreements = new TreeMap<>();
    mnemonics.forEach((place, names) -> {
      String ours = decode(place);
      if (!names.contains(ours)) {
        String entry = String.join(" ", names.getFirst(), place.layout, "" + place.number, ours);
        disagreements.merge(entry, place.generation, (old, added) -> old + " " + added);
      }
    });

    assertThat(mnemonics).hasSizeGreaterThan(6000);
    assertThat(disagreements.entrySet().stream().map(each -> each.getKey() + " " + each.getValue()))
        .containsExactlyElementsOf(Table.lines("clrx-disagreements.txt"));
  }

  private static String layout(String mnemonic, String encoding) {
    return switch (encoding) {
      case "VOP3A", "VOP3B" -> "VOP3";
      case "SMRD" -> "SMEM";
      case "FLAT" -> mnemonic.substring(0, mnemonic.indexOf('_')).toUpperCase(Locale.ROOT);
      default -> encoding;
    };
  }

  /** The mnemonic at a place, or "-". Some opcodes are legal only with VGPRs as first sources. */
  private static String decode(Place place) {
    Target target = Target.named(TARGETS.get(place.generation));
    Layout layout = InstructionSet.of(target).layouts().named(place.layout);
    int[] words = layout.blank();
    if (layout.find("op") != null) {
      layout.field("op").put(words, place.number);
    }
    for (String source : List.of("none", "SRC0", "SRC1", "SRC2")) {
      if (layout.find(source) != null) {
        layout.field(source).put(words, OperandCoding.VGPR);
      }
      Instruction instruction = new Decoder(target, 64).decode(RandomCode.bytes(words), 0);
      if (instruction != null) {
        return instruction.opcode().mnemonic();
      }
    }
    return "-";
  }
}
