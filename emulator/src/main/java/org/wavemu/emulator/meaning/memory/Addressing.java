package org.wavemu.emulator.meaning.memory;

import org.wavemu.decoder.instruction.Modifier;
import org.wavemu.emulator.lowering.Lowering;

/** How a family of instructions finds its addresses. */
enum Addressing {
  SCALAR,
  SCALAR_BUFFER,
  SCALAR_SCRATCH,
  LDS,
  BUFFER,
  FLAT,
  GLOBAL,
  SCRATCH;

  /** Where the instruction at hand points, for an access of this size. */
  Place place(Lowering at, int bytes) {
    int offset = at.instruction().get(Modifier.OFFSET);
    return switch (this) {
      case SCALAR -> ScalarAddresses.plain(at, bytes);
      case SCALAR_BUFFER -> ScalarAddresses.buffer(at, bytes);
      case SCALAR_SCRATCH -> ScalarAddresses.scratch(at);
      case LDS -> LdsAddresses.place(at, bytes, offset);
      case BUFFER -> BufferAddresses.place(at);
      case FLAT -> FlatAddresses.flat(at, bytes, offset);
      case GLOBAL -> FlatAddresses.global(at, bytes, offset);
      case SCRATCH -> FlatAddresses.scratch(at, bytes, offset);
    };
  }
}
