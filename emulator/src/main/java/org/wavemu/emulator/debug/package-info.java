/** A debugger for cases that runs forwards and backwards, behind the terminal and the editors. */
@NullMarked
package org.wavemu.emulator.debug;

import org.jspecify.annotations.NullMarked;
