/** What the front end hands to the back end, and the two interfaces through which they call each other. */
@NullMarked
package kiln.model;

import org.jspecify.annotations.NullMarked;
