/** Sums a prediction up by kernel, instruction and source line, and names the bottleneck. */
@NullMarked
package org.wavemu.emulator.timing.profile;

import org.jspecify.annotations.NullMarked;
