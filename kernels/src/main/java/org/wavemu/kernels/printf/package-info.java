/** The host's half of the buffered device {@code printf}: from records to text. */
@NullMarked
package org.wavemu.kernels.printf;

import org.jspecify.annotations.NullMarked;
