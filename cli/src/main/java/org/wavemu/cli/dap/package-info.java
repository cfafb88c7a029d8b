/** The Debug Adapter Protocol server, for editors. */
@NullMarked
package org.wavemu.cli.dap;

import org.jspecify.annotations.NullMarked;
