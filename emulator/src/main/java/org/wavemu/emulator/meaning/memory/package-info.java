/** What scalar memory, LDS, buffer, flat, global and scratch instructions mean. */
@NullMarked
package org.wavemu.emulator.meaning.memory;

import org.jspecify.annotations.NullMarked;
