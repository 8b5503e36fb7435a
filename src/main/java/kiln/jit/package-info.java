/** Compiles optimised graphs to JVM classes, and decides what is worth compiling. */
@NullMarked
package kiln.jit;

import org.jspecify.annotations.NullMarked;
