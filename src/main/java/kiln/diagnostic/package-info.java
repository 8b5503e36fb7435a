/** Errors and warnings as data, and the printer that shows them. */
@NullMarked
package kiln.diagnostic;

import org.jspecify.annotations.NullMarked;
