/** DWARF line tables. */
@NullMarked
package org.wavemu.kernels.dwarf;

import org.jspecify.annotations.NullMarked;
