/** The reports of {@code wavemu profile}. */
@NullMarked
package org.wavemu.cli.profile;

import org.jspecify.annotations.NullMarked;
