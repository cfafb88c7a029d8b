/** Exact floating-point arithmetic of one lane, on raw bits, as the hardware does it. */
@NullMarked
package org.wavemu.emulator.floats;

import org.jspecify.annotations.NullMarked;
