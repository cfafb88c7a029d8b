/**
 * Running code one instruction at a time, from Java. Start at {@link
 * org.wavemu.emulator.step.Machine}.
 */
@NullMarked
package org.wavemu.emulator.step;

import org.jspecify.annotations.NullMarked;
