/** [dcl.init] The initialisation of objects and references. */
@NullMarked
package kiln.semantics.initialise;

import org.jspecify.annotations.NullMarked;
