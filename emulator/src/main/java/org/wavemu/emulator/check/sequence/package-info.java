/** An automaton for the checks that depend on the order of a wave's instructions. */
@NullMarked
package org.wavemu.emulator.check.sequence;

import org.jspecify.annotations.NullMarked;
