/** The JUnit Jupiter extension. */
@NullMarked
package org.wavemu.junit;

import org.jspecify.annotations.NullMarked;
