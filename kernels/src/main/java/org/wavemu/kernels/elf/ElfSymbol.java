package org.wavemu.kernels.elf;

/** An entry of an ELF symbol table. {@code section} is an index, or one of the constants here. */
public record ElfSymbol(
    String name, int type, int binding, int visibility, int section, long value, long size) {

  public static final int NO_TYPE = 0;
  public static final int OBJECT = 1;
  public static final int FUNCTION = 2;
  public static final int SECTION = 3;

  public static final int LOCAL = 0;
  public static final int GLOBAL = 1;
  public static final int WEAK = 2;

  public static final int DEFAULT = 0;
  public static final int INTERNAL = 1;
  public static final int HIDDEN = 2;
  public static final int PROTECTED = 3;

  public static final int UNDEFINED = 0;
  public static final int ABSOLUTE = 0xfff1;

  static final int BYTES = 24;
}
