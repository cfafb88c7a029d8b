/** What went wrong in a kernel, where, and what would cure it. */
@NullMarked
package org.wavemu.emulator.fault;

import org.jspecify.annotations.NullMarked;
