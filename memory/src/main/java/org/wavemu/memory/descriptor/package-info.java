/** The layouts that descriptors give to memory: formatted buffer elements and tensor tiles. */
@NullMarked
package org.wavemu.memory.descriptor;

import org.jspecify.annotations.NullMarked;
