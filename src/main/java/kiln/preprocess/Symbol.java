package kiln.preprocess;

import kiln.source.SourceText;
import kiln.source.TokenKind;
import org.jspecify.annotations.Nullable;

/** One distinct spelling of a token, and what it means at the moment. Symbols are compared by reference. */
final class Symbol {
    final byte[] bytes;
    final int hash;
    final String text;

    /** The kind that the parser sees. */
    final TokenKind kind;

    /** Identifiers and keywords are alike until preprocessing ends. */
    final boolean isName;

    @Nullable
    Macro macro;

    /** The spelling's index in the output, or -1 until a token there uses it. */
    int spelling = -1;

    @Nullable
    Symbol nextInBucket;

    Symbol(byte[] bytes, int hash, TokenKind kind) {
        this.bytes = bytes;
        this.hash = hash;
        this.kind = kind;
        this.isName = kind == TokenKind.IDENTIFIER || kind.isKeyword();
        String decoded = SourceText.decode(bytes, 0, bytes.length);
        this.text = isName ? decoded.intern() : decoded;
    }
}
