/** Implicit conversion sequences and overload resolution. */
@NullMarked
package kiln.semantics.overload;

import org.jspecify.annotations.NullMarked;
