package org.wavemu.emulator.lowering;

import java.util.BitSet;
import org.wavemu.decoder.instruction.Instruction;

/**
 * An instruction of a block, with the registers that its meaning read and wrote.
 *
 * <p>Scalar registers are at their places in the frame, SCC and MODE among them. Vector register
 * {@code n} is at {@link #FIRST_VECTOR} + n, and AGPRs follow the kernel's last VGPR. Keeping the
 * inactive lanes of a result does not count as reading it, or EXEC.
 *
 * @param instruction with register indexing and banks already applied to its operands
 */
public record Lowered(int pc, Instruction instruction, BitSet reads, BitSet writes) {
  public static final int FIRST_VECTOR = 256;
}
