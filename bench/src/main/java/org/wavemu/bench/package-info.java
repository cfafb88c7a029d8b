/** Benchmarks. */
@NullMarked
package org.wavemu.bench;

import org.jspecify.annotations.NullMarked;
