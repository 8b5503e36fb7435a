package kiln.bake;

import java.math.BigInteger;
import kiln.numeric.Int128;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;

/** Spells numbers as C++ expressions that have exactly their value. */
public final class Numbers {
    private static final int BYTES_PER_LINE = 1024;

    private Numbers() {}

    static String integer(BigInteger value) {
        // A literal is never negative, and the most negative value of a type has no positive counterpart.
        if (value.signum() < 0 && value.bitLength() >= Long.SIZE - 1) {
            String type = value.bitLength() < Long.SIZE ? "long" : "__int128";
            return "~" + Prelude.CAST + "<" + type + ">(" + integer(value.not()) + ")";
        }
        if (value.bitLength() < Long.SIZE) return Long.toString(value.longValue());
        if (value.bitLength() == Long.SIZE) return value + "u";
        return "(static_cast<unsigned __int128>(" + value.shiftRight(Long.SIZE) + "u) << 64 | "
                + Long.toUnsignedString(value.longValue()) + "u)";
    }

    /** Decimal digits serve where the language has no hexadecimal floating literals; they read back exactly too. */
    static String floating(SoftFloat value, Fundamental kind, boolean hexadecimal) {
        String suffix = switch (kind) {
            case FLOAT -> "f";
            case DOUBLE -> "";
            case LONG_DOUBLE -> "l";
            default -> null;
        };
        if (suffix == null) return fromBits(value, kind);
        String sign = value.isNegative() ? "-" : "";
        if (value.isInfinite()) return sign + "__builtin_inf" + suffix + "()";
        if (value.isNaN()) {
            long payload = value.low() & ((1L << (value.format().precision() - 2)) - 1);
            return sign + "__builtin_nan" + (value.isSignalling() ? "s" : "") + suffix + "(\"0x"
                    + Long.toHexString(payload) + "\")";
        }
        if (hexadecimal) return value.toHexString() + suffix;
        String digits = value.toString();
        return digits + (digits.contains(".") || digits.contains("e") ? "" : ".0") + suffix;
    }

    private static String fromBits(SoftFloat value, Fundamental kind) {
        if (kind == Fundamental.FLOAT64X) return floating(value, Fundamental.LONG_DOUBLE, true);
        String bits = switch (kind.size()) {
            case 2 -> "unsigned short";
            case 4 -> "unsigned";
            case 8 -> "unsigned long";
            default -> "unsigned __int128";
        };
        BigInteger number = Int128.toBigInteger(value.high(), value.low(), false);
        return "__builtin_bit_cast(" + kind.spelling() + ", " + Prelude.CAST + "<" + bits + ">(" + integer(number)
                + "))";
    }

    /** The first bytes of an array as adjacent string literals, on lines of moderate length. */
    static String string(byte[] bytes, int length) {
        var text = new StringBuilder("\"");
        for (int i = 0; i < length; i++) {
            if (i > 0 && i % BYTES_PER_LINE == 0) text.append("\"\n\"");
            appendUnit(text, bytes[i] & 0xFF);
        }
        return text.append('"').toString();
    }

    /** Adds one code unit to a string literal. An escape never swallows the character after it. */
    public static void appendUnit(StringBuilder literal, long unit) {
        if (unit >= ' ' && unit < 0x7F && unit != '"' && unit != '\\' && unit != '?') literal.append((char) unit);
        else if (unit <= 0xFF)
            literal.append('\\')
                    .append(octal(unit >> 6))
                    .append(octal(unit >> 3))
                    .append(octal(unit));
        else literal.append("\\x").append(Long.toHexString(unit)).append("\" \"");
    }

    private static char octal(long bits) {
        return (char) ('0' + (bits & 7));
    }
}
