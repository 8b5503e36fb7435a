/** The immutable syntax tree, which serves ordinary code and every instantiation alike. */
@NullMarked
package kiln.syntax;

import org.jspecify.annotations.NullMarked;
