package org.wavemu.decoder.instruction;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One decoded instruction: the same record on every generation.
 *
 * @param format the format it is encoded in, so {@code VOP3} for an {@code _e64} form
 * @param size its length in bytes, with literals and extra words
 * @param operands what it reads and writes; find one with {@link #operand}
 * @param second the Y half of a VOPD pair, whose X half is this; otherwise null
 */
public record Instruction(
    Opcode opcode,
    Format format,
    Extension extension,
    int size,
    List<Operand> operands,
    Modifiers modifiers,
    @Nullable Instruction second) {

  /** The opcode's {@linkplain Opcode#name name on all generations}. */
  public String name() {
    return opcode.name();
  }

  /** The first operand in this role, or null when there is none or it is {@code off}. */
  public @Nullable Operand find(Role role) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).role() == role) {
        return operands.get(i);
      }
    }
    return null;
  }

  /** The operand in a role that the instruction is known to have. */
  public Operand operand(Role role) {
    Operand operand = find(role);
    if (operand == null) {
      throw new IllegalArgumentException(opcode + " has no operand " + role);
    }
    return operand;
  }

  /** Whether there is an operand in this role. */
  public boolean has(Role role) {
    return find(role) != null;
  }

  /** Whether a modifier is set, which is to say not zero. */
  public boolean has(Modifier modifier) {
    return modifiers.get(modifier) != 0;
  }

  /** The value of a modifier, or 0 when the instruction lacks it. */
  public int get(Modifier modifier) {
    return modifiers.get(modifier);
  }

  /** Whether this is a branch or call whose target is given by {@link #branchDistance}. */
  public boolean isRelativeBranch() {
    String name = name();
    return (format == Format.SOPP || format == Format.SOPK)
        && (name.contains("branch") || name.startsWith("s_call") || name.contains("_loop_"));
  }

  /** The bytes from the start of a relative branch to its target. */
  public int branchDistance() {
    return size + 4 * (short) get(Modifier.SIMM16);
  }
}
