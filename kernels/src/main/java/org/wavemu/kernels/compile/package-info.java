/** Compiles OpenCL, HIP, LLVM IR and assembly with the installed clang, through a cache. */
@NullMarked
package org.wavemu.kernels.compile;

import org.jspecify.annotations.NullMarked;
