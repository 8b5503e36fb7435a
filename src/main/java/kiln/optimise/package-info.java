/** Turns lowered bodies into SSA graphs and improves them, keeping values, steps and the first fault. */
@NullMarked
package kiln.optimise;

import org.jspecify.annotations.NullMarked;
