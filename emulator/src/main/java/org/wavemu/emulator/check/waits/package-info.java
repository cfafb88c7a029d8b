/** The wait counters, and the check for a missing wait. */
@NullMarked
package org.wavemu.emulator.check.waits;

import org.jspecify.annotations.NullMarked;
