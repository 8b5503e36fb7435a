/** Recursive descent from tokens to syntax trees, asking a {@code Binder} what names mean. */
@NullMarked
package kiln.parse;

import org.jspecify.annotations.NullMarked;
