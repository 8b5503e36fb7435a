package kiln.parse;

import java.util.List;
import kiln.model.problem.Problem;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Fundamental;
import kiln.syntax.TypeSpecifier;

/** [dcl.type.simple] The fundamental type that a set of keywords names. */
final class FundamentalKeywords {
    private FundamentalKeywords() {}

    static TypeSpecifier combine(List<TokenKind> keywords, LanguageOptions options, Location location) {
        int longs = 0;
        TokenKind sign = null;
        TokenKind core = null;
        boolean isShort = false;
        boolean complex = false;
        for (TokenKind keyword : keywords) {
            switch (keyword) {
                case LONG -> longs++;
                case SHORT -> isShort = true;
                case COMPLEX -> complex = true;
                case SIGNED, UNSIGNED -> {
                    if (sign != null) throw Problem.CONFLICTING_SPECIFIERS.at(location);
                    sign = keyword;
                }
                default -> {
                    if (core != null) throw Problem.CONFLICTING_SPECIFIERS.at(location);
                    core = keyword;
                }
            }
        }
        if (longs > 2 || (isShort && longs > 0)) throw Problem.CONFLICTING_SPECIFIERS.at(location);
        boolean unsigned = sign == TokenKind.UNSIGNED;
        if (core == null) core = complex && keywords.size() == 1 ? TokenKind.DOUBLE : TokenKind.INT;
        Fundamental type = switch (core) {
            case VOID -> Fundamental.VOID;
            case BOOL -> Fundamental.BOOL;
            case CHAR ->
                sign == null
                        ? Fundamental.plainChar(options)
                        : unsigned ? Fundamental.UNSIGNED_CHAR : Fundamental.SIGNED_CHAR;
            case CHAR8_T -> Fundamental.CHAR8;
            case CHAR16_T -> Fundamental.CHAR16;
            case CHAR32_T -> Fundamental.CHAR32;
            case WCHAR_T -> Fundamental.WCHAR;
            case FLOAT -> Fundamental.FLOAT;
            case DOUBLE -> longs > 0 ? Fundamental.LONG_DOUBLE : Fundamental.DOUBLE;
            case FLOAT128 -> Fundamental.GNU_FLOAT128;
            case INT128 -> unsigned ? Fundamental.UNSIGNED_INT128 : Fundamental.INT128;
            default -> integer(isShort, longs, unsigned);
        };
        return new TypeSpecifier.Builtin(type, complex);
    }

    private static Fundamental integer(boolean isShort, int longs, boolean unsigned) {
        if (isShort) return unsigned ? Fundamental.UNSIGNED_SHORT : Fundamental.SHORT;
        if (longs == 0) return unsigned ? Fundamental.UNSIGNED_INT : Fundamental.INT;
        if (longs == 1) return unsigned ? Fundamental.UNSIGNED_LONG : Fundamental.LONG;
        return unsigned ? Fundamental.UNSIGNED_LONG_LONG : Fundamental.LONG_LONG;
    }
}
