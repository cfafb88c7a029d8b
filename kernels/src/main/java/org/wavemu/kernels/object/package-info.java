/** Code objects, their kernels, and the bundles and host files that carry them. */
@NullMarked
package org.wavemu.kernels.object;

import org.jspecify.annotations.NullMarked;
