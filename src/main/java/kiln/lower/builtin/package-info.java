/** Lowers calls of the compilers' builtins and of those beneath Kiln's headers, with a class for each family. */
@NullMarked
package kiln.lower.builtin;

import org.jspecify.annotations.NullMarked;
