/** What the user's own compiler predefines, searches and supports. */
@NullMarked
package kiln.host;

import org.jspecify.annotations.NullMarked;
