/** The typed register IR that lowering produces and that every tier executes. */
@NullMarked
package kiln.ir;

import org.jspecify.annotations.NullMarked;
