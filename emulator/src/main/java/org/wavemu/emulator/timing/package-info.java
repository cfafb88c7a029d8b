/** The cycle model, which predicts how long launches take on a real GPU. */
@NullMarked
package org.wavemu.emulator.timing;

import org.jspecify.annotations.NullMarked;
