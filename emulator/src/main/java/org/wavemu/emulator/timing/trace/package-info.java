/** Records what a sample of waves does, and which cache lines the whole grid touches. */
@NullMarked
package org.wavemu.emulator.timing.trace;

import org.jspecify.annotations.NullMarked;
