/** A JVM that stays for a while between commands, because a warm one analyses headers several times faster. */
@NullMarked
package kiln.resident;

import org.jspecify.annotations.NullMarked;
