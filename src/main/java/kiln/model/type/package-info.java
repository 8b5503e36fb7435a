/** Interned types, compared by reference, and the template arguments that they are built from. */
@NullMarked
package kiln.model.type;

import org.jspecify.annotations.NullMarked;
