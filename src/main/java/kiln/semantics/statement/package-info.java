/** [stmt] Statements and function bodies. */
@NullMarked
package kiln.semantics.statement;

import org.jspecify.annotations.NullMarked;
