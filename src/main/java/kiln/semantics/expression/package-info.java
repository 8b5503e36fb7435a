/** [expr] Expressions, which are elaborated only when nothing in them is dependent. */
@NullMarked
package kiln.semantics.expression;

import org.jspecify.annotations.NullMarked;
