/** 64-bit little-endian ELF files, read with every size checked, and written. */
@NullMarked
package org.wavemu.kernels.elf;

import org.jspecify.annotations.NullMarked;
