/** Follows which bits nothing has written, and reports those that come to matter. */
@NullMarked
package org.wavemu.emulator.check.definedness;

import org.jspecify.annotations.NullMarked;
