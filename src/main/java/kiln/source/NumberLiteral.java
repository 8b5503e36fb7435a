package kiln.source;

/**
 * [lex.icon], [lex.fcon] The parts of a number. The digits have no separators; an integer's have no 0x or 0b, while a
 * floating literal's keep 0x and the exponent.
 */
public record NumberLiteral(boolean isFloating, int radix, String digits, String suffix) {}
