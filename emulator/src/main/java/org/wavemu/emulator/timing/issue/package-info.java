/** When a wave may issue its next instruction, and what that takes from its SIMD. */
@NullMarked
package org.wavemu.emulator.timing.issue;

import org.jspecify.annotations.NullMarked;
