/** Writes evaluated values back into the source, so that the host compiler need not compute them. */
@NullMarked
package kiln.bake;

import org.jspecify.annotations.NullMarked;
