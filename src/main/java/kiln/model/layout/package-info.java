/** Sizes and offsets, by the Itanium C++ ABI on x86-64. */
@NullMarked
package kiln.model.layout;

import org.jspecify.annotations.NullMarked;
