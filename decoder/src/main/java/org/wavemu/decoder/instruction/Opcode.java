package org.wavemu.decoder.instruction;

/** An operation of one target. */
public final class Opcode {
  private final String name;
  private final String mnemonic;
  private final Format format;

  Opcode(String name, String mnemonic, Format format) {
    this.name = name;
    this.mnemonic = mnemonic;
    this.format = format;
  }

  /**
   * The one name of this meaning on all generations, with no {@code _e32}, {@code _e64}, {@code
   * _dpp}, {@code _sdwa} or {@code v_dual}. It is gfx11's spelling where gfx11 has the operation,
   * else the newest: gfx8's {@code v_add_u32} is {@code v_add_co_u32}, gfx9's is {@code
   * v_add_nc_u32}, and gfx12's {@code s_add_co_u32} is {@code s_add_u32}.
   */
  public String name() {
    return name;
  }

  /** The target's own spelling, with no suffix for the encoding. */
  public String mnemonic() {
    return mnemonic;
  }

  /** The shortest format that encodes it. See also {@link Instruction#format}. */
  public Format format() {
    return format;
  }

  @Override
  public String toString() {
    return mnemonic;
  }
}
