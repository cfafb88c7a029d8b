/** The order in which a graph's nodes run and where their values are kept, for both tiers. */
@NullMarked
package org.wavemu.emulator.plan;

import org.jspecify.annotations.NullMarked;
