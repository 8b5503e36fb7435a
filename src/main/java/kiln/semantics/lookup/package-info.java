/** Name lookup and access control. */
@NullMarked
package kiln.semantics.lookup;

import org.jspecify.annotations.NullMarked;
