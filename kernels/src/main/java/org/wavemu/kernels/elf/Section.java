package org.wavemu.kernels.elf;

/** The header of an ELF section. */
public record Section(
    int index,
    String name,
    int type,
    long flags,
    long address,
    long offset,
    long size,
    int link,
    int info,
    long alignment) {

  public static final int PROGBITS = 1;
  public static final int SYMTAB = 2;
  public static final int STRTAB = 3;
  public static final int RELA = 4;
  public static final int NOTE = 7;
  public static final int NOBITS = 8;
  public static final int REL = 9;
  public static final int DYNSYM = 11;

  public static final int WRITE = 1;
  public static final int ALLOC = 2;
  public static final int EXECUTE = 4;
  static final int COMPRESSED = 0x800;

  public boolean isLoaded() {
    return (flags & ALLOC) != 0;
  }

  public boolean isCode() {
    return isLoaded() && (flags & EXECUTE) != 0 && type == PROGBITS;
  }

  public boolean holdsRelocations() {
    return type == RELA || type == REL;
  }
}
