/** The compiler flags that Kiln understands, and what they select. */
@NullMarked
package kiln.options;

import org.jspecify.annotations.NullMarked;
