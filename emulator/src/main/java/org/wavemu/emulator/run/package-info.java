/** Runs cases: chooses and builds their programs, loads them on a device, launches and compares. */
@NullMarked
package org.wavemu.emulator.run;

import org.jspecify.annotations.NullMarked;
