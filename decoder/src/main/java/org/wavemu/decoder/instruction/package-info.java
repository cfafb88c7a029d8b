/** Single instructions of every generation: their model, decoder, printer and assembler. */
@NullMarked
package org.wavemu.decoder.instruction;

import org.jspecify.annotations.NullMarked;
