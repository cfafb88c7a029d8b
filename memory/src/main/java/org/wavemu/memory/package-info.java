/** Device memory and its shadow state. */
@NullMarked
package org.wavemu.memory;

import org.jspecify.annotations.NullMarked;
