/** The processors, their features and their limits. */
@NullMarked
package org.wavemu.decoder.target;

import org.jspecify.annotations.NullMarked;
