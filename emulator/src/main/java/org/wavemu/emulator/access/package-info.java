/** Loads and stores: from the lanes' addresses to the words of an allocation. */
@NullMarked
package org.wavemu.emulator.access;

import org.jspecify.annotations.NullMarked;
