package org.wavemu.emulator.meaning.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wavemu.decoder.instruction.Operand;
import org.wavemu.emulator.lanes.Bit;
import org.wavemu.emulator.lanes.Effect;
import org.wavemu.emulator.lanes.Wide;
import org.wavemu.emulator.lanes.Word;
import org.wavemu.emulator.lowering.Lowering;
import org.wavemu.emulator.wave.Attachment;
import org.wavemu.emulator.wave.Step;
import org.wavemu.emulator.wave.Wave;
import org.wavemu.memory.descriptor.TensorTile;

/**
 * The tensor copies of gfx12.5. A tile's size is known only at run time, so the instruction moves a
 * piece for each lane and branches to itself until it is done. The checks thus see every access.
 */
final class TensorCopy {
  private static final Attachment<Progress> PROGRESS = Attachment.of(Progress.class, Progress::new);
  private static final int NONE = -1;

  // The rows that say where each lane's piece is.
  private static final int LOW = 0;
  private static final int HIGH = 1;
  private static final int IN_LDS = 2;
  private static final int BYTES = 3;
  private static final int BARRIER = 4;
  private static final int ROWS = 5;

  private TensorCopy() {}

  static void lower(Lowering at, boolean loads) {
    int lanes = at.lanes();
    Effect locate = (inputs, results) -> new NextPieces(inputs, results, lanes, loads);
    List<Word> rows = at.graph().perform(locate, descriptor(at), ROWS, true);
    Place memory =
        Place.vector(at, at.wide(0), new Wide(rows.get(LOW), rows.get(HIGH)))
            .onlyIf(rows.get(HIGH).notEqualTo(NONE));
    Place lds = Place.lds(at, at.word(0), rows.get(IN_LDS));
    for (int bytes = 1; bytes <= 4; bytes *= 2) {
      Bit chosen = rows.get(BYTES).equalTo(bytes);
      List<Word> data = (loads ? memory : lds).inLanes(chosen).load(bytes);
      (loads ? lds : memory).inLanes(chosen).store(bytes, data);
    }
    Word barrier = rows.get(BARRIER);
    DataShare.arrive(Place.lds(at, at.word(0), barrier).inLanes(barrier.notEqualTo(NONE)));
    at.flow().branchIf(rows.get(BYTES).shuffle(at.word(lanes - 1)).notEqualTo(0), at.pc());
  }

  /** The groups of the descriptor in a row. Those that are absent or null are zero. */
  private static List<Word> descriptor(Lowering at) {
    var words = new ArrayList<Word>();
    for (Operand group : at.instruction().operands()) {
      int dwords = words.size() == 4 ? 8 : 4;
      for (int dword = 0; dword < dwords; dword++) {
        words.add(at.read(group, dword));
      }
    }
    words.addAll(Collections.nCopies(TensorTile.DWORDS, at.word(0)));
    return words.subList(0, TensorTile.DWORDS);
  }

  /** How far a wave's copy has come. */
  private static final class Progress {
    private @Nullable TensorTile tile;
    private long pieces;
  }

  /** A piece is an element, or half of one of 8 bytes. The lane after the last one arrives. */
  @SuppressWarnings("ArrayRecordComponent") // Steps are records for the JIT, and never compared.
  private record NextPieces(int[] descriptor, int[] rows, int lanes, boolean loads)
      implements Step {
    @Override
    public void run(Wave wave) {
      int[] frame = wave.frame();
      Progress progress = wave.state(PROGRESS);
      TensorTile tile = progress.tile;
      if (tile == null) {
        tile = new TensorTile(Arrays.stream(descriptor).map(place -> frame[place]).toArray());
        progress.pieces = 0;
      }
      int split = tile.elementBytes() / 8;
      for (int lane = 0; lane < lanes; lane++) {
        long piece = progress.pieces++;
        long element = piece >> split;
        int skipped = 4 * (int) (piece & split);
        boolean exists = element < tile.elements();
        long address = exists ? tile.address(element) : NONE;
        frame[rows[LOW] + lane] = (int) (address + skipped);
        frame[rows[HIGH] + lane] = address == NONE ? NONE : (int) ((address + skipped) >> 32);
        frame[rows[IN_LDS] + lane] = exists ? tile.ldsAddress(element, loads) + skipped : 0;
        frame[rows[BYTES] + lane] = exists ? tile.elementBytes() >> split : 0;
        frame[rows[BARRIER] + lane] = piece == tile.elements() << split ? tile.barrier() : NONE;
      }
      progress.tile = frame[rows[BYTES] + lanes - 1] == 0 ? null : tile;
    }
  }
}
