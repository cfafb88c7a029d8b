package org.wavemu.decoder.instruction;

/**
 * What an operand is for. An opcode has the same roles in all its encodings, in the order of its
 * VOP3 form: the implicit {@code vcc} of an {@code _e32} form and the constant of {@code v_fmamk}
 * are ordinary operands. SCC, EXEC, M0 and the VCC of {@code v_div_fmas} and of branches are never
 * listed, since no encoding names them.
 */
public enum Role {
  /**
   * The result, vector or scalar. Loads have it; an atomic has it only when it returns the old
   * value; a load to LDS does not.
   */
  DST,
  /** The lane mask written by a vector compare, a carry or {@code v_div_scale}. */
  SDST,
  /** The first source. For {@code s_cmpk}, {@code s_addk} and {@code s_mulk}, the register. */
  SRC0,
  /** The second source. For {@code s_cmpk}, {@code s_addk} and {@code s_mulk}, the constant. */
  SRC1,
  /**
   * The third source: also the carry in, the mask of {@code v_cndmask}, and the destination again
   * where that accumulates ({@code v_fmac}, {@code v_mac}, {@code v_dot2c}, {@code s_fmac}). In
   * sparse matrix instructions it is the index, and the destination accumulates.
   */
  SRC2,
  /** The scale of matrix A. The sources of a tensor copy are the parts of its descriptor. */
  SRC3,
  /** The scale of matrix B. */
  SRC4,
  /** The per-lane address, offset, or index then offset. Images may have several. */
  ADDRESS,
  /** The data of a store or an atomic; for a global access to or from LDS, the LDS address. */
  DATA0,
  /** The second data operand of a DS instruction. */
  DATA1,
  /** The scalar base of an SMEM (a descriptor in {@code s_buffer}), global or scratch access. */
  SBASE,
  /** The descriptor of a buffer or image access. */
  RESOURCE,
  /** The descriptor of a sampler. */
  SAMPLER,
  /** The scalar offset in bytes of an SMEM or buffer access. */
  SOFFSET;

  /** Source {@code n}, for {@code n} from 0 to 4. */
  public static Role source(int n) {
    return switch (n) {
      case 0 -> SRC0;
      case 1 -> SRC1;
      case 2 -> SRC2;
      case 3 -> SRC3;
      case 4 -> SRC4;
      default -> throw new IllegalArgumentException("no source " + n);
    };
  }

  /** Whether the instruction writes this operand. */
  public boolean isDestination() {
    return this == DST || this == SDST;
  }
}
