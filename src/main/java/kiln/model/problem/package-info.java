/** The ways in which a program can be ill-formed, each declared once. */
@NullMarked
package kiln.model.problem;

import org.jspecify.annotations.NullMarked;
