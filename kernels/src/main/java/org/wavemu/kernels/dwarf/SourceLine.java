package org.wavemu.kernels.dwarf;

/**
 * A place in a source file.
 *
 * @param file its path when it was compiled
 * @param column counted from one, or zero if it is not known
 */
public record SourceLine(String file, int line, int column) {

  /** The file's name without its directory. */
  public String fileName() {
    return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  }

  /** Such as {@code saxpy.cl:4:12}. */
  @Override
  public String toString() {
    return fileName() + ":" + line + (column == 0 ? "" : ":" + column);
  }
}
