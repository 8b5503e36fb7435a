/** Evaluated values as people and programs read them. */
@NullMarked
package kiln.present;

import org.jspecify.annotations.NullMarked;
