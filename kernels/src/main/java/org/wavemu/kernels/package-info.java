/** Code objects, the compiler driver and case files. */
@NullMarked
package org.wavemu.kernels;

import org.jspecify.annotations.NullMarked;
