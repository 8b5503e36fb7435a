/** Translation phases 1 to 4: from source bytes to tokens. */
@NullMarked
package kiln.preprocess;

import org.jspecify.annotations.NullMarked;
