/** The first tier: one plain loop over the lanes for each operation. */
@NullMarked
package org.wavemu.emulator.interpret;

import org.jspecify.annotations.NullMarked;
