package kiln.preprocess;

import java.util.Arrays;
import kiln.source.SourceText;
import kiln.source.TokenKind;
import org.jspecify.annotations.Nullable;

/** Finds the symbol for a run of source bytes without building a string. */
final class Symbols {
    private @Nullable Symbol[] buckets = new Symbol[1 << 14];
    private int count;

    Symbol intern(String text, TokenKind kind) {
        byte[] bytes = SourceText.encode(text);
        return intern(bytes, 0, bytes.length, kind);
    }

    /** {@code kind} applies only to a spelling that has not been seen before. */
    Symbol intern(byte[] bytes, int start, int end, TokenKind kind) {
        int hash = hash(bytes, start, end);
        Symbol found = find(bytes, start, end, hash);
        if (found != null) return found;
        if (++count > buckets.length) grow();
        var symbol = new Symbol(Arrays.copyOfRange(bytes, start, end), hash, kind);
        link(symbol);
        return symbol;
    }

    @Nullable
    Symbol find(byte[] bytes, int start, int end) {
        return find(bytes, start, end, hash(bytes, start, end));
    }

    private @Nullable Symbol find(byte[] bytes, int start, int end, int hash) {
        for (Symbol symbol = buckets[hash & (buckets.length - 1)]; symbol != null; symbol = symbol.nextInBucket) {
            if (symbol.hash == hash && spells(symbol.bytes, bytes, start, end)) return symbol;
        }
        return null;
    }

    // Plain loops beat the library's vectorised ones on short tokens, above all before they are compiled.
    private static boolean spells(byte[] spelling, byte[] bytes, int start, int end) {
        if (spelling.length != end - start) return false;
        for (int i = 0; i < spelling.length; i++) {
            if (spelling[i] != bytes[start + i]) return false;
        }
        return true;
    }

    private static int hash(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) hash = hash * 127 + bytes[i];
        return hash ^ (hash >>> 15);
    }

    private void link(Symbol symbol) {
        int bucket = symbol.hash & (buckets.length - 1);
        symbol.nextInBucket = buckets[bucket];
        buckets[bucket] = symbol;
    }

    private void grow() {
        @Nullable Symbol[] old = buckets;
        buckets = new Symbol[old.length * 4];
        for (Symbol first : old) {
            Symbol symbol = first;
            while (symbol != null) {
                Symbol next = symbol.nextInBucket;
                link(symbol);
                symbol = next;
            }
        }
    }
}
