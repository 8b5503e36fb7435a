/** The commands that users type. */
@NullMarked
package kiln.cli;

import org.jspecify.annotations.NullMarked;
