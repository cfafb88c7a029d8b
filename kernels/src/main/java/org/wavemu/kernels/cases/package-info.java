/** Case files: a program, its buffers, the launches to run and the expected result. */
@NullMarked
package org.wavemu.kernels.cases;

import org.jspecify.annotations.NullMarked;
