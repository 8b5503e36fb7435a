/** The IR interpreter, and the hand-over of hot code to a compiler. */
@NullMarked
package kiln.interpret;

import org.jspecify.annotations.NullMarked;
