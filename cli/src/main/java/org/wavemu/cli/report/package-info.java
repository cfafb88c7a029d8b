/** Results as files: JSON, JUnit XML and pictures. */
@NullMarked
package org.wavemu.cli.report;

import org.jspecify.annotations.NullMarked;
