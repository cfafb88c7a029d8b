/** What a meaning works with, and how a run of instructions becomes a graph. */
@NullMarked
package org.wavemu.emulator.lowering;

import org.jspecify.annotations.NullMarked;
