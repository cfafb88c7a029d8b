/** Finds accesses of two waves to the same bytes that no barrier, atomic or fence orders. */
@NullMarked
package org.wavemu.emulator.check.races;

import org.jspecify.annotations.NullMarked;
