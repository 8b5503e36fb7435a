/** Templates: arguments, packs, deduction, constraints and specialisations. */
@NullMarked
package kiln.semantics.template;

import org.jspecify.annotations.NullMarked;
