/** Waves, meanings, the execution tiers, dispatch and checks. */
@NullMarked
package org.wavemu.emulator;

import org.jspecify.annotations.NullMarked;
