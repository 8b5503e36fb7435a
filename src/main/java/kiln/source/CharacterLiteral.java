package kiln.source;

/** [lex.ccon] A character literal's unsigned code units, several for 'ab', and its ud-suffix if any. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a literal may hold millions of units.
public record CharacterLiteral(Encoding encoding, int[] units, String suffix) {}
