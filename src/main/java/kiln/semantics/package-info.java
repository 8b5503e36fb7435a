/** The rules of C++, which turn syntax into entities and typed trees. */
@NullMarked
package kiln.semantics;

import org.jspecify.annotations.NullMarked;
