/** Scopes, which give the names of a syntax tree their meaning in ordinary code and in each instantiation. */
@NullMarked
package kiln.model.scope;

import org.jspecify.annotations.NullMarked;
