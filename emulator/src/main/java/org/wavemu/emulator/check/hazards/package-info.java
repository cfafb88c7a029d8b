/** The rules on how closely one instruction may follow another. */
@NullMarked
package org.wavemu.emulator.check.hazards;

import org.jspecify.annotations.NullMarked;
