/** Models of caches and banks, which hold addresses and no data. */
@NullMarked
package org.wavemu.memory.cache;

import org.jspecify.annotations.NullMarked;
