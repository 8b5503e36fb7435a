/** Types as written, and what the language knows about them. */
@NullMarked
package kiln.semantics.type;

import org.jspecify.annotations.NullMarked;
