/** The parts that only a whole program needs: typed cells, memory as bytes, malloc, restrict and exit. */
@NullMarked
package kiln.machine.program;

import org.jspecify.annotations.NullMarked;
