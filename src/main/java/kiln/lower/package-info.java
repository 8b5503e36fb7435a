/** Lowers typed trees to the IR. Other stages enter here: a unit, its functions, and the code that starts an evaluation. */
@NullMarked
package kiln.lower;

import org.jspecify.annotations.NullMarked;
