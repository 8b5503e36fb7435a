/** Source files, places in them, tokens and the values of literals. */
@NullMarked
package kiln.source;

import org.jspecify.annotations.NullMarked;
