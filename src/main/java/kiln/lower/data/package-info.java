/** Maps types, constants, static objects and virtual tables onto the memory of the machine. */
@NullMarked
package kiln.lower.data;

import org.jspecify.annotations.NullMarked;
