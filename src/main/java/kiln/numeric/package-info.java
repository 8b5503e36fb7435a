/** Numbers that the JVM lacks: floating point in every C++ format, 128-bit integers and correctly rounded cmath. */
@NullMarked
package kiln.numeric;

import org.jspecify.annotations.NullMarked;
