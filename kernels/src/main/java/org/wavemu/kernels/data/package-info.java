/** Typed arrays: element types, NumPy and raw files, and comparison within tolerances. */
@NullMarked
package org.wavemu.kernels.data;

import org.jspecify.annotations.NullMarked;
