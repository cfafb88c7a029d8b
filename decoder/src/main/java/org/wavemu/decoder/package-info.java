/** Targets, encodings, the disassembler and the assembler. */
@NullMarked
package org.wavemu.decoder;

import org.jspecify.annotations.NullMarked;
