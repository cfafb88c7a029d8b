package org.wavemu.kernels.dwarf;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wavemu.kernels.dwarf.LineTable.Span;
import org.wavemu.kernels.elf.ByteReader;

/** DWARF's state machine, which turns a unit's line program into spans of code. */
final class LineProgram {
  static final int EXTENDED = 0;
  static final int COPY = 1;
  static final int ADVANCE_PC = 2;
  static final int ADVANCE_LINE = 3;
  static final int SET_FILE = 4;
  static final int SET_COLUMN = 5;
  private static final int NEGATE_STATEMENT = 6;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;

  static final int END_SEQUENCE = 1;
  static final int SET_ADDRESS = 2;

  private final LineHeader header;
  private final ByteReader program;
  private final Consumer<Span> output;

  private long address;
  private long file;
  private int line;
  private int column;
  private boolean statement;
  private @Nullable Span open;

  LineProgram(LineHeader header, Consumer<Span> output) {
    this.header = header;
    this.program = header.program;
    this.output = output;
  }

  void run() {
    startSequence();
    while (program.hasRemaining()) {
      int opcode = program.u8();
      if (opcode >= header.opcodeBase) {
        advanceBySpecial(opcode);
        line += header.lineBase + (opcode - header.opcodeBase) % header.lineRange;
        addRow();
      } else {
        standard(opcode);
      }
    }
  }

  private void standard(int opcode) {
    switch (opcode) {
      case EXTENDED -> extended(program.take(program.unsignedLeb128()));
      case COPY -> addRow();
      case ADVANCE_PC -> address += program.unsignedLeb128() * header.instructionBytes;
      case ADVANCE_LINE -> line += (int) program.signedLeb128();
      case SET_FILE -> file = program.unsignedLeb128();
      case SET_COLUMN -> column = (int) program.unsignedLeb128();
      case NEGATE_STATEMENT -> statement = !statement;
      case CONST_ADD_PC -> advanceBySpecial(255);
      case FIXED_ADVANCE_PC -> address += program.u16();
      default -> {
        for (int left = header.operandCounts.from(opcode - 1L).u8(); left > 0; left--) {
          program.unsignedLeb128();
        }
      }
    }
  }

  private void extended(ByteReader instruction) {
    int opcode = instruction.u8();
    if (opcode == END_SEQUENCE) {
      addRow();
      startSequence();
    } else if (opcode == SET_ADDRESS) {
      address = instruction.i64();
    }
  }

  private void advanceBySpecial(int opcode) {
    address += (long) ((opcode - header.opcodeBase) / header.lineRange) * header.instructionBytes;
  }

  /** A row ends the span of the one before it. */
  private void addRow() {
    if (open != null && open.start() < address && open.source().line() > 0) {
      output.accept(new Span(open.start(), address, open.source(), open.statement()));
    }
    open = new Span(address, address, new SourceLine(header.file(file), line, column), statement);
  }

  private void startSequence() {
    address = 0;
    file = 1;
    line = 1;
    column = 0;
    statement = header.statementByDefault;
    open = null;
  }
}
