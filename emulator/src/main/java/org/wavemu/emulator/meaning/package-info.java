/** What every instruction means. The families are in the packages below. */
@NullMarked
package org.wavemu.emulator.meaning;

import org.jspecify.annotations.NullMarked;
