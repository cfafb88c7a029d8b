/** The meanings of the matrix instructions: MFMA, SMFMAC, WMMA and SWMMAC. */
@NullMarked
package org.wavemu.emulator.meaning.matrix;

import org.jspecify.annotations.NullMarked;
