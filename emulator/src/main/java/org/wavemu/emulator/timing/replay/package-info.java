/** Plays recorded waves through one compute unit and its share of the memory system. */
@NullMarked
package org.wavemu.emulator.timing.replay;

import org.jspecify.annotations.NullMarked;
