/** Lowers the statements and expressions of one body, through mutually recursive parts that share a frame. */
@NullMarked
package kiln.lower.body;

import org.jspecify.annotations.NullMarked;
