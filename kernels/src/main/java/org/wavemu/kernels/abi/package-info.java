/** What the HSA runtime hands to a kernel at launch: its grid, arguments and dispatch packet. */
@NullMarked
package org.wavemu.kernels.abi;

import org.jspecify.annotations.NullMarked;
