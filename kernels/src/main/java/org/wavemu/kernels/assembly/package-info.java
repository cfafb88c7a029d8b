/** Assembly files in LLVM's syntax: assembled to ELF, and listed from it. */
@NullMarked
package org.wavemu.kernels.assembly;

import org.jspecify.annotations.NullMarked;
