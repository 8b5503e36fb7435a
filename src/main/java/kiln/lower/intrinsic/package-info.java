/** What lowered code calls while it runs, where that needs types or has no instruction of its own. */
@NullMarked
package kiln.lower.intrinsic;

import org.jspecify.annotations.NullMarked;
