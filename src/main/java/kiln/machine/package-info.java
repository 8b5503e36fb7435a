/** Checked memory and arithmetic: every run-time check, written once for all tiers. */
@NullMarked
package kiln.machine;

import org.jspecify.annotations.NullMarked;
