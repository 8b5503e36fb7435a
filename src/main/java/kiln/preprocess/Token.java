package kiln.preprocess;

import kiln.source.TokenKind;

/**
 * A preprocessing token that takes part in a macro or a directive. {@code isPainted} marks a name that was met inside its
 * own expansion and so may never expand ([cpp.rescan]).
 */
record Token(Symbol symbol, int address, int expansion, boolean hasSpaceBefore, boolean isPainted) {
    TokenKind kind() {
        return symbol.kind;
    }

    boolean is(TokenKind kind) {
        return symbol.kind == kind;
    }

    boolean isEnd() {
        return symbol.kind == TokenKind.END;
    }

    String text() {
        return symbol.text;
    }

    Token withSpaceBefore(boolean space) {
        return space == hasSpaceBefore ? this : new Token(symbol, address, expansion, space, isPainted);
    }

    Token within(int newExpansion) {
        return new Token(symbol, address, newExpansion, hasSpaceBefore, isPainted);
    }

    /** A token made by the preprocessor that stands where this one stood. */
    Token replacedBy(Symbol replacement) {
        return new Token(replacement, address, expansion, hasSpaceBefore, false);
    }

    Token painted() {
        return new Token(symbol, address, expansion, hasSpaceBefore, true);
    }

    /** The token as an error message names it. */
    String describe() {
        return isEnd() ? "the end of the line" : "'" + text() + "'";
    }

    /** The spellings of some tokens, with one space wherever white space separated two of them. */
    static String spell(Iterable<Token> tokens) {
        var text = new StringBuilder();
        for (Token token : tokens) {
            if (token.hasSpaceBefore && !text.isEmpty()) text.append(' ');
            text.append(token.text());
        }
        return text.toString();
    }
}
