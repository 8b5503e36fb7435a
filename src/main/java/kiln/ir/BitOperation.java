package kiln.ir;

import kiln.machine.Machine;
import kiln.machine.Problem;
import kiln.numeric.Int128;

/**
 * A builtin that counts bits or swaps bytes. With {@code hasFallback}, a second argument is the result for 0, where counting zeros is
 * otherwise undefined.
 */
public record BitOperation(Kind kind, String name, int width, boolean hasFallback) implements Intrinsic.Pure {
    /** Named as the builtins are. */
    public enum Kind {
        CLZ,
        CTZ,
        POPCOUNT,
        PARITY,
        FFS,
        CLRSB,
        BSWAP
    }

    @Override
    public void apply(Machine machine, int site) {
        long[] words = machine.words;
        boolean wide = width > 64;
        long low = wide ? words[0] : words[0] & (-1L >>> -width);
        long high = wide ? words[1] : 0;
        boolean isZero = (low | high) == 0;
        if (isZero && (kind == Kind.CLZ || kind == Kind.CTZ)) {
            if (!hasFallback) throw Problem.BUILTIN_ARGUMENT.at(site, "__builtin_" + name, 0);
            words[0] = words[wide ? 2 : 1];
            return;
        }
        words[0] = switch (kind) {
            case CLZ -> Int128.leadingZeros(high, low) - (128 - width);
            case CTZ -> trailingZeros(high, low);
            case POPCOUNT -> Long.bitCount(low) + Long.bitCount(high);
            case PARITY -> Long.bitCount(low ^ high) & 1;
            case FFS -> isZero ? 0 : trailingZeros(high, low) + 1;
            case CLRSB -> Long.numberOfLeadingZeros(words[0] ^ (words[0] >> 63)) - (64 - width) - 1;
            case BSWAP -> wide ? Long.reverseBytes(high) : Long.reverseBytes(low) >>> -width;
        };
        if (wide) words[1] = Long.reverseBytes(low);
    }

    private static int trailingZeros(long high, long low) {
        return low != 0 ? Long.numberOfTrailingZeros(low) : 64 + Long.numberOfTrailingZeros(high);
    }
}
