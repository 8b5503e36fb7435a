/** The values of constant expressions. */
@NullMarked
package kiln.model.value;

import org.jspecify.annotations.NullMarked;
