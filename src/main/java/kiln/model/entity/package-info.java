/** The things that declarations introduce, compared by reference. */
@NullMarked
package kiln.model.entity;

import org.jspecify.annotations.NullMarked;
