/** Classes: their declarations, members, bases and implicitly defined functions. */
@NullMarked
package kiln.semantics.classes;

import org.jspecify.annotations.NullMarked;
