/** Typed trees, in which every conversion, temporary and call is explicit and nothing is dependent. */
@NullMarked
package kiln.model.tree;

import org.jspecify.annotations.NullMarked;
