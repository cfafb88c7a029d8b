/** The checks for faults that hardware hides. */
@NullMarked
package org.wavemu.emulator.check;

import org.jspecify.annotations.NullMarked;
