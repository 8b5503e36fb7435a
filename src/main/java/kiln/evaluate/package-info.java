/** Constant evaluation as the front end sees it: what may be a result, limits, and reports. */
@NullMarked
package kiln.evaluate;

import org.jspecify.annotations.NullMarked;
