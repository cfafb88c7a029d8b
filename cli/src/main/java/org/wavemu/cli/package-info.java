/** The command line. */
@NullMarked
package org.wavemu.cli;

import org.jspecify.annotations.NullMarked;
