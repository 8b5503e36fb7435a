package kiln.source;

/** [lex.string] A string literal's unsigned code units, without the terminator, and its ud-suffix if any. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a literal may hold millions of units.
public record StringLiteral(Encoding encoding, int[] units, String suffix) {}
