package kiln.preprocess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kiln.source.SourceMap;
import kiln.source.SourceText;
import kiln.source.TokenKind;
import org.jspecify.annotations.Nullable;

/** [lex.pptoken] Splits one text into preprocessing tokens. It describes the current token without allocating. */
final class Lexer {
    private static final int LONGEST_RAW_DELIMITER = 16;

    private final LogicalText text;
    private final byte[] bytes;
    private final int length;
    private final int base;
    private final Vocabulary vocabulary;

    private int position;
    private int start;
    private TokenKind kind = TokenKind.END;
    private @Nullable Symbol symbol;
    private boolean hasSpaceBefore;
    private boolean startsLine;
    private boolean atLineStart = true;
    private boolean inDirective;
    private int unterminatedComment = -1;
    private int tokenCount;

    /** {@code base} is the address of the text's first byte. */
    Lexer(LogicalText text, int base, Vocabulary vocabulary) {
        this.text = text;
        this.bytes = text.bytes;
        this.length = text.length;
        this.base = base;
        this.vocabulary = vocabulary;
        this.position = text.file.textStart();
    }

    /** Moves to the next token. Keywords are still identifiers, and a directive ends with END. */
    TokenKind next() {
        skipSpace();
        startsLine = atLineStart;
        start = position;
        symbol = null;
        byte first = bytes[position];
        if (position >= length || first == '\n' || first == '\r') {
            symbol = vocabulary.end;
            kind = TokenKind.END;
        } else {
            atLineStart = false;
            tokenCount++;
            kind = scan(first);
        }
        return kind;
    }

    Token nextToken() {
        next();
        return token();
    }

    Token token() {
        return new Token(symbol(), address(), SourceMap.NO_EXPANSION, hasSpaceBefore, false);
    }

    Symbol symbol() {
        if (symbol == null) symbol = vocabulary.symbols.intern(bytes, start, position, kind);
        return symbol;
    }

    int address() {
        return base + text.physical(start);
    }

    /** The physical offset after the current token. */
    int endOffset() {
        return position == start ? text.physical(start) : text.physical(position - 1) + 1;
    }

    /** The length of the current token if the file spells it without a splice, else 0. */
    int verbatimLength() {
        return endOffset() - text.physical(start) == position - start ? position - start : 0;
    }

    boolean atDirective() {
        return kind == TokenKind.HASH && startsLine;
    }

    boolean atFirstToken() {
        return tokenCount == 1;
    }

    void enterDirective() {
        inDirective = true;
    }

    /** Skips what is left of a directive, up to its line break. */
    void leaveDirective() {
        while (inDirective) inDirective = next() != TokenKind.END;
    }

    /** The address of a comment that ran to the end of the text, or -1. */
    int unterminatedComment() {
        return unterminatedComment;
    }

    /** The first byte of the next token, which stays unread; 0 at the end of the text. */
    int peekByte() {
        int saved = position;
        boolean savedLineStart = atLineStart;
        skipSpace();
        int next = position < length ? bytes[position] : 0;
        position = saved;
        atLineStart = savedLineStart;
        return next;
    }

    /** [lex.header] Reads a header name with its delimiters, if one comes next. */
    @Nullable
    String nextHeaderName() {
        int open = peekByte();
        if (open != '<' && open != '"') return null;
        skipSpace();
        int end = position + 1;
        while (bytes[end] != (open == '<' ? '>' : '"')) {
            if (isLineEnd(end++)) return null;
        }
        start = position;
        position = end + 1;
        return SourceText.decode(bytes, start, position);
    }

    private boolean isLineEnd(int offset) {
        return offset >= length || bytes[offset] == '\n' || bytes[offset] == '\r';
    }

    private void skipSpace() {
        int offset = position;
        while (offset < length) {
            byte character = bytes[offset];
            if (character == ' ' || character == '\t' || character == '\f' || character == 0x0B || character == 0) {
                offset++;
            } else if ((character == '\n' || character == '\r') && !inDirective) {
                atLineStart = true;
                offset++;
            } else if (character == '/' && bytes[offset + 1] == '*') {
                offset = skipBlockComment(offset);
            } else if (character == '/' && bytes[offset + 1] == '/') {
                offset = skipLine(offset);
            } else {
                break;
            }
        }
        hasSpaceBefore = offset != position;
        position = offset;
    }

    List<Token> remainingTokens() {
        List<Token> tokens = new ArrayList<>();
        while (next() != TokenKind.END) tokens.add(token());
        return tokens;
    }

    private int skipLine(int from) {
        int offset = from;
        while (offset < length && bytes[offset] != '\n' && bytes[offset] != '\r') offset++;
        return offset;
    }

    private int skipBlockComment(int open) {
        for (int offset = open + 3; offset < length; offset++) {
            if (bytes[offset] == '/' && bytes[offset - 1] == '*') return offset + 1;
        }
        unterminatedComment = base + text.physical(open);
        return length;
    }

    private TokenKind scan(byte first) {
        if (Characters.isDigit(first) || (first == '.' && Characters.isDigit(bytes[position + 1]))) return scanNumber();
        Symbol single = vocabulary.singlePunctuator(first);
        if (single != null && (first != '\\' || Characters.skipName(bytes, position) == position))
            return scanPunctuator(single);
        if (first == '"' || first == '\'') return scanQuoted();
        return scanName();
    }

    private TokenKind scanName() {
        int offset = position;
        while (Characters.isAsciiNamePart(bytes[offset])) offset++;
        byte next = bytes[offset];
        position = next < 0 || next == '\\' ? Characters.skipName(bytes, offset) : offset;
        if (position == start) {
            position += Characters.sequenceWidth(bytes, position);
            return TokenKind.UNKNOWN;
        }
        if (position > offset) symbol = vocabulary.name(Characters.normalisedName(bytes, start, position));
        else if (next == '"' || next == '\'') return scanPrefixed(next == '"');
        return TokenKind.IDENTIFIER;
    }

    /** A name has run up to a quote, so it may be a literal's prefix. */
    private TokenKind scanPrefixed(boolean isString) {
        boolean raw = isString && vocabulary.cxx11 && bytes[position - 1] == 'R';
        boolean isPrefix = switch (SourceText.decode(bytes, start, raw ? position - 1 : position)) {
            case "", "L" -> true;
            case "u", "U" -> vocabulary.unicodeLiterals;
            case "u8" -> isString ? vocabulary.unicodeLiterals : vocabulary.cxx17;
            default -> false;
        };
        if (!isPrefix) return TokenKind.IDENTIFIER;
        return raw ? scanRaw() : scanQuoted();
    }

    /** [lex.ppnumber] */
    private TokenKind scanNumber() {
        int offset = position;
        while (true) {
            offset = Characters.skipName(bytes, offset);
            byte next = bytes[offset];
            boolean continues = next == '.'
                    || ((next == '+' || next == '-') && isExponentLetter(bytes[offset - 1]))
                    || (next == '\'' && vocabulary.digitSeparators && Characters.isAsciiNamePart(bytes[offset + 1]));
            if (!continues) break;
            offset++;
        }
        position = offset;
        return TokenKind.NUMBER;
    }

    private boolean isExponentLetter(byte letter) {
        return letter == 'e' || letter == 'E' || ((letter == 'p' || letter == 'P') && vocabulary.hexadecimalFloats);
    }

    private TokenKind scanPunctuator(Symbol single) {
        Symbol longest = single;
        for (int width = 2; width <= 4 && canContinuePunctuator(bytes[start + width - 1]); width++) {
            Symbol longer = vocabulary.symbols.find(bytes, start, start + width);
            if (longer != null && longer.kind.isPunctuator()) longest = longer;
        }
        if (longest.kind == TokenKind.LEFT_BRACKET && isLessBeforeScope()) longest = single;
        // [lex.pptoken] [:::x:] is a splice of ::x.
        if (longest.kind == TokenKind.SCOPE && start > 0 && bytes[start - 1] == '[' && bytes[start + 2] == ':')
            longest = single;
        symbol = longest;
        position += longest.bytes.length;
        return longest.kind;
    }

    private static boolean canContinuePunctuator(byte character) {
        return switch (character) {
            case '=', ':', '<', '>', '+', '-', '&', '|', '*', '.', '#', '%', '^' -> true;
            default -> false;
        };
    }

    /** [lex.pptoken] {@code vector<::name>} does not start with the digraph {@code <:}. */
    private boolean isLessBeforeScope() {
        return vocabulary.cxx11
                && bytes[start] == '<'
                && bytes[start + 2] == ':'
                && bytes[start + 3] != ':'
                && bytes[start + 3] != '>';
    }

    /** An unclosed quote takes the rest of its line, and is an error only if it reaches the output. */
    private TokenKind scanQuoted() {
        byte quote = bytes[position++];
        while (!isLineEnd(position)) {
            byte character = bytes[position++];
            if (character == quote) {
                skipSuffix();
                return quote == '"' ? TokenKind.STRING : TokenKind.CHARACTER;
            }
            if (character == '\\' && !isLineEnd(position)) position++;
        }
        return TokenKind.UNKNOWN;
    }

    /** [lex.ext] Like GCC, this leaves a macro alone in code written before C++11, such as {@code "%"PRId64}. */
    private void skipSuffix() {
        if (!vocabulary.cxx11 || Characters.isDigit(bytes[position])) return;
        int end = Characters.skipName(bytes, position);
        if (end == position) return;
        Symbol name = vocabulary.symbols.find(bytes, position, end);
        boolean isUserSuffix = bytes[position] == '_' && bytes[position + 1] != '_';
        if (isUserSuffix || name == null || name.macro == null) position = end;
    }

    /** [lex.string] Splices and trigraphs are undone inside a raw string, so this reads the physical text. */
    private TokenKind scanRaw() {
        byte[] physical = text.file.bytes();
        int quote = text.physical(position);
        int open = quote + 1;
        while (physical[open] > ' ' && "()\\".indexOf(physical[open]) < 0) open++;
        if (physical[open] != '(' || open - quote - 1 > LONGEST_RAW_DELIMITER) {
            position = skipLine(position);
            return TokenKind.UNKNOWN;
        }
        byte[] closing = Arrays.copyOfRange(physical, quote, open + 1);
        closing[0] = ')';
        closing[closing.length - 1] = '"';
        for (int close = open + 1; close < text.file.length(); close++) {
            if (physical[close] == ')' && text.physicallyHolds(close, closing)) {
                return finishRaw(quote, close + closing.length);
            }
        }
        position = length;
        return TokenKind.UNKNOWN;
    }

    private TokenKind finishRaw(int quote, int end) {
        String prefix = SourceText.decode(bytes, start, position);
        position = text.logical(end - 1) + 1;
        int suffixStart = position;
        skipSuffix();
        String spelling = prefix
                + text.file.text(quote, end).replace("\r\n", "\n")
                + SourceText.decode(bytes, suffixStart, position);
        symbol = vocabulary.symbols.intern(spelling, TokenKind.STRING);
        return TokenKind.STRING;
    }
}
