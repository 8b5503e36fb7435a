package kiln.preprocess;

import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Report;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.Tokens;

/** Reports the preprocessor's errors and warnings. */
final class Problems {
    /** Ends preprocessing after an error that would make everything later misleading. */
    static final class Fatal extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Abandons the directive in which an error was reported. */
    static final class BadDirective extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private record Fault(Kind kind, String rule, String message) implements Diagnostic {}

    private final Tokens tokens;
    private final Diagnostics diagnostics;
    private final boolean pedantic;

    Problems(Tokens tokens, Diagnostics diagnostics, LanguageOptions options) {
        this.tokens = tokens;
        this.diagnostics = diagnostics;
        this.pedantic = options.pedanticErrors();
    }

    void error(Token at, String rule, String message) {
        diagnostics.error(report(at, rule, message));
    }

    void warning(Token at, String rule, String message) {
        diagnostics.warning(report(at, rule, message));
    }

    /** Something the standard forbids but compilers allow: silent in system headers, an error only when pedantic. */
    void extension(Token at, String rule, String message) {
        if (tokens.isInSystemHeader(location(at))) return;
        if (pedantic) error(at, rule, message);
        else warning(at, rule, message);
    }

    BadDirective badDirective(Token at, String rule, String message) {
        error(at, rule, message);
        return new BadDirective();
    }

    Fatal fatal(Token at, String rule, String message) {
        error(at, rule, message);
        return new Fatal();
    }

    Location location(Token token) {
        return tokens.sideLocation(token.address(), token.expansion());
    }

    private Report report(Token at, String rule, String message) {
        return new Report(location(at), new Fault(Kind.ILL_FORMED, rule, message));
    }
}
