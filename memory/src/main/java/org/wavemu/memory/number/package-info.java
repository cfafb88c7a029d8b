/** The floating-point formats of 16 bits and fewer. */
@NullMarked
package org.wavemu.memory.number;

import org.jspecify.annotations.NullMarked;
