/** Keeps the results of heavy evaluations, and baked source, between runs. */
@NullMarked
package kiln.cache;

import org.jspecify.annotations.NullMarked;
