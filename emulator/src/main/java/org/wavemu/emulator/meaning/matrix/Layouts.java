package org.wavemu.emulator.meaning.matrix;

import static org.wavemu.emulator.meaning.matrix.Placement.dealt;
import static org.wavemu.emulator.meaning.matrix.Placement.table;
import static org.wavemu.emulator.meaning.matrix.Placement.tables;

import java.util.function.IntUnaryOperator;

/** The register layouts of each generation's matrix instructions. */
final class Layouts {
  /** The side of a WMMA's result, and so the lanes that hold one row of B or D. */
  private static final int SIDE = 16;

  private Layouts() {}

  /**
   * The fields that make an MFMA read other lanes.
   *
   * @param size with {@code block}: each 2^size blocks all use the A of that one of them
   * @param bLanes which of eight patterns permutes the lanes of B
   */
  record Broadcast(int size, int block, int bLanes) {
    static final Broadcast NONE = new Broadcast(0, 0, 0);

    int aBlock(int own, int blocks) {
      int shared = Math.min(1 << size, blocks) - 1;
      return (own & ~shared) | (block & shared);
    }

    int bLane(int lane) {
      return switch (bLanes) {
        case 0 -> lane;
        case 1, 2 -> lane % 32 + 32 * (bLanes - 1);
        case 3 -> (lane + 16) % 64;
        default -> lane % 16 + 16 * (bLanes - 4);
      };
    }
  }

  /** CDNA 1 to 4. The name of an older one leaves out how many blocks it has. */
  static Placement mfma(Shape shape, Element a, Element b, int resultsPerLane, Broadcast from) {
    int side = shape.m();
    int blocks = resultsPerLane * 64 / (side * side);
    int part = side * blocks;
    int strips = Math.ceilDiv(side, Placement.STRIP);
    // A lane's elements are one run, except that more than 16 bytes of 8 or 16 bits make two.
    int aRun = runOfAtMost16Bytes(shape.storedDepth() * part / 64, a);
    int bRun = runOfAtMost16Bytes(shape.k() * part / 64, b);
    int height = a == Element.F64 ? 1 : 4;
    int blocksAbreast = Math.ceilDiv(64 * height, side * side);
    IntUnaryOperator dRow =
        blocksAbreast == 1 || height == 4
            ? row -> dealt(row, height, side, 64)
            : row -> row % side * part + row / side * side;
    return new Placement(
        64,
        side,
        side,
        table(part, row -> from.aBlock(row / side, blocks) * side + row % side),
        table(shape.storedDepth(), k -> dealt(k, aRun, part, 64)),
        tables(
            blocks * strips,
            shape.k(),
            (strip, k) -> {
              int column = strip % strips * Placement.STRIP;
              int slot = dealt(k, bRun, part, 64) + strip / strips * side + column;
              return slot / 64 * 64 + from.bLane(slot % 64) - column;
            }),
        table(part, dRow));
  }

  private static int runOfAtMost16Bytes(int elements, Element type) {
    return type.bits() < 8 ? elements : Math.min(elements, 128 / type.bits());
  }

  /**
   * gfx11. Each 16 lanes hold all of A and B, and work out every second or fourth row from their
   * own copy.
   */
  static Placement replicated(int lanes) {
    int parts = lanes / SIDE;
    int rows = SIDE / parts;
    return new Placement(
        lanes,
        rows,
        SIDE,
        table(SIDE, row -> row / rows * SIDE + row % rows * parts + row / rows),
        table(SIDE, k -> k * lanes),
        tables(parts, SIDE, (part, k) -> k * lanes + part * SIDE),
        table(SIDE, row -> row % rows * lanes + row / rows * SIDE));
  }

  /** gfx12. */
  static Placement split(Shape shape, Element type, int lanes) {
    int depth = shape.storedDepth();
    int aRun = type.bits() == 16 ? 4 : depth / 2;
    int bRun = shape.sparse() ? 2 * aRun : aRun;
    return new Placement(
        lanes,
        SIDE,
        SIDE,
        table(SIDE, row -> row),
        table(depth, k -> splitSlot(k, aRun, depth, type.bits(), lanes)),
        tables(1, shape.k(), (_, k) -> splitSlot(k, bRun, shape.k(), type.bits(), lanes)),
        table(SIDE, row -> splitSlot(row, 8, SIDE, 32, lanes)));
  }

  /** In wave64, the upper lanes take the later half of wave32's registers, if it has several. */
  private static int splitSlot(int index, int run, int count, int bits, int lanes) {
    int inWave32 = dealt(index, run, SIDE, 32);
    int element = inWave32 / 32;
    int kept = lanes == 64 && count / 2 * bits > 32 ? count / 4 : count / 2;
    return element % kept * lanes + element / kept * 32 + inWave32 % 32;
  }

  /** gfx12.5. Rows from 16 on are a second matrix in the registers that follow. */
  static Placement deep(Shape shape, Element a, Element b) {
    int aRun = deepRun(shape, a);
    int bRun = shape.sparse() ? 2 * aRun : deepRun(shape, b);
    return new Placement(
        32,
        shape.m(),
        SIDE,
        table(shape.m(), row -> row / SIDE * SIDE * shape.k() + row % SIDE),
        table(shape.storedDepth(), k -> dealt(k, aRun, SIDE, 32)),
        tables(1, shape.k(), (_, k) -> dealt(k, bRun, SIDE, 32)),
        table(shape.m(), row -> dealt(row, 8, SIDE, 32)));
  }

  private static int deepRun(Shape shape, Element type) {
    return switch (type.bits()) {
      case 4, 6 -> 32;
      case 8 -> shape.hasFormatFields() ? 16 : 8;
      case 16 -> 8;
      default -> 2;
    };
  }
}
