/** Reading users' files within limits, and writing files whole or not at all. */
@NullMarked
package org.wavemu.kernels.io;

import org.jspecify.annotations.NullMarked;
