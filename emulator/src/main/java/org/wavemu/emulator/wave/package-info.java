/** The state of running waves and work-groups. */
@NullMarked
package org.wavemu.emulator.wave;

import org.jspecify.annotations.NullMarked;
