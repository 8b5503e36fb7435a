/** Lowers typed trees to the IR, and maps types, constants and static objects onto the machine. */
@NullMarked
package kiln.lower;

import org.jspecify.annotations.NullMarked;
