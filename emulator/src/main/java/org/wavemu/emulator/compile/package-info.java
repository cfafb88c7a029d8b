/** The second tier: hot blocks become classes, and their segments Vector API loops. */
@NullMarked
package org.wavemu.emulator.compile;

import org.jspecify.annotations.NullMarked;
