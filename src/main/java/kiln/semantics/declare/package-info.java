/** Declarations of everything but classes, and how redeclarations find what they redeclare. */
@NullMarked
package kiln.semantics.declare;

import org.jspecify.annotations.NullMarked;
