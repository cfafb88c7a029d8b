/** The meanings of branches, barriers, hardware registers and other program control. */
@NullMarked
package org.wavemu.emulator.meaning.control;

import org.jspecify.annotations.NullMarked;
