/** Descriptions of real GPUs, as numbers with their sources. */
@NullMarked
package org.wavemu.emulator.timing.device;

import org.jspecify.annotations.NullMarked;
