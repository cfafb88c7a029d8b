/** The terminal debugger, with gdb's habits. */
@NullMarked
package org.wavemu.cli.debug;

import org.jspecify.annotations.NullMarked;
