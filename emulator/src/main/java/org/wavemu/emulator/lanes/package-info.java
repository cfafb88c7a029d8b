/** The algebra of lane operations in which every meaning is written. */
@NullMarked
package org.wavemu.emulator.lanes;

import org.jspecify.annotations.NullMarked;
