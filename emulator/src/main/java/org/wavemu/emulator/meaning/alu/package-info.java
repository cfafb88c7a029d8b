/** The meanings of scalar and vector arithmetic. */
@NullMarked
package org.wavemu.emulator.meaning.alu;

import org.jspecify.annotations.NullMarked;
