/** Runs a grid: starts waves, finds their blocks, and shares groups among host threads. */
@NullMarked
package org.wavemu.emulator.dispatch;

import org.jspecify.annotations.NullMarked;
