/** The launcher: bakes the sources of a compiler command, and runs the compiler on them. */
@NullMarked
package kiln.cli.launch;

import org.jspecify.annotations.NullMarked;
