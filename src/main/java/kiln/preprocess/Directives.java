package kiln.preprocess;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.options.Proposal;
import kiln.source.Inclusion;
import kiln.source.Literals;
import kiln.source.MalformedLiteral;
import kiln.source.SourceText;
import kiln.source.TokenKind;

/** [cpp.pre] Carries out one directive at a time. */
final class Directives {
    private static final int MAXIMUM_INCLUDE_DEPTH = 200;

    private final Preprocessor preprocessor;
    private final Problems problems;
    private final Expander expander;
    private final Conditionals conditionals;
    private final Pragmas pragmas;

    Directives(Preprocessor preprocessor, Conditionals conditionals, Pragmas pragmas) {
        this.preprocessor = preprocessor;
        this.problems = preprocessor.problems;
        this.expander = preprocessor.expander;
        this.conditionals = conditionals;
        this.pragmas = pragmas;
    }

    /** Runs the directive whose {@code #} is the lexer's current token. */
    void run(Lexer lexer) {
        boolean startsFile = lexer.atFirstToken();
        int start = lexer.address();
        lexer.enterDirective();
        try {
            dispatch(lexer, start, startsFile);
        } catch (Problems.BadDirective _) {
            // Already reported; the next line is unaffected.
        }
        expander.discardPending();
        lexer.leaveDirective();
    }

    private void dispatch(Lexer lexer, int start, boolean startsFile) {
        Token directive = lexer.nextToken();
        switch (directive.text()) {
            case "define" -> define(lexer);
            case "undef" -> preprocessor.macros.define(preprocessor.macroName().symbol(), null);
            case "if", "ifdef", "ifndef" -> conditionals.open(directive, startsFile);
            case "elif", "elifdef", "elifndef", "else", "endif" -> conditionals.endGroup(directive);
            case "include", "include_next", "import" -> include(directive, start);
            case "line" -> line(expander.next(), false);
            case "pragma" -> pragmas.run(lexer, start);
            case "error" -> problems.error(directive, "cpp.error", "#error " + restOfLine(lexer));
            case "warning" -> problems.warning(directive, "cpp.error", "#warning " + restOfLine(lexer));
            case "", "ident", "sccs" -> {}
            case "embed" -> embed(directive, start);
            case "assert", "unassert" ->
                throw new Unsupported(problems.location(directive), "the #" + directive.text() + " directive");
            default -> {
                if (directive.is(TokenKind.NUMBER)) line(directive, true);
                else if (directive.text().equals("depend") && preprocessor.options.has(Proposal.EMBED))
                    preprocessor.tokens.embeds().hints().add(preprocessor.file().siteFrom(start));
                else problems.error(directive, "cpp.pre", "unknown directive #" + directive.text());
            }
        }
    }

    private void define(Lexer lexer) {
        Token name = preprocessor.macroName();
        if (name.text().equals("defined")) throw problems.badDirective(name, "cpp.cond", "'defined' cannot be a macro");
        Macro macro = new MacroParser(lexer, problems, preprocessor.vocabulary).parse();
        Macro previous = name.symbol().macro;
        if (previous != null && !previous.isSameDefinition(macro)) {
            problems.extension(name, "cpp.replace", "macro " + name.describe() + " is redefined differently");
        }
        preprocessor.macros.define(name.symbol(), macro);
    }

    private void include(Token directive, int start) {
        OpenFile includer = preprocessor.file();
        String name = headerName(directive);
        expander.discardPending();
        includer.lexer.leaveDirective();
        HeaderSearch.Found found =
                preprocessor.search.find(name, includer, directive.text().equals("include_next"));
        if (found == null) throw problems.fatal(directive, "cpp.include", "cannot find or read the header " + name);
        Inclusion inclusion = includer.inclusion;
        var site = new Inclusion.Site(inclusion, start - inclusion.base(), includer.lexer.endOffset());
        if (found.isSystem() && found.isBesideIncluder()) inclusion.pin();
        if (found.header().wouldAddNothing()) {
            if (!found.isSystem()) inclusion.spentDirectives().add(site);
            return;
        }
        if (includer.depth >= MAXIMUM_INCLUDE_DEPTH) {
            throw problems.fatal(directive, "cpp.include", "#include is nested " + includer.depth + " files deep");
        }
        if (directive.text().equals("import")) preprocessor.search.markOnceOnly(found.header());
        preprocessor.enter(found, site);
    }

    private void embed(Token directive, int start) {
        if (preprocessor.isInMacroCall)
            throw problems.badDirective(directive, "cpp.replace", "#embed cannot stand among the arguments of a macro");
        preprocessor.embedding.embed(directive, headerName(directive), start);
    }

    /** [cpp.include] Reads a header name, written out or made by macros, and returns it with its delimiters. */
    String headerName(Token directive) {
        String written =
                expander.hasPending() ? null : preprocessor.file().lexer.nextHeaderName();
        if (written != null) return written;
        Token first = expander.next();
        if (first.is(TokenKind.STRING) && first.text().startsWith("\"")) return first.text();
        if (first.is(TokenKind.LESS)) {
            List<Token> parts = new ArrayList<>();
            for (Token token = expander.next(); !token.isEnd(); token = expander.next()) {
                if (token.is(TokenKind.GREATER)) return "<" + Token.spell(parts) + ">";
                parts.add(token);
            }
        }
        throw problems.badDirective(directive, "cpp.include", directive.text() + " expects \"FILE\" or <FILE>");
    }

    /** [cpp.line] Also reads the {@code # 12 "file" 3} markers that preprocessors write, where 3 means a system header. */
    private void line(Token number, boolean isMarker) {
        OpenFile file = preprocessor.file();
        int line = lineNumber(number);
        Token next = expander.next();
        String name = next.isEnd() ? file.inclusion.presumedName(file.lexer.endOffset()) : fileName(next);
        boolean isSystem = file.isSystem() && (!isMarker || next.isEnd());
        for (; !next.isEnd(); next = expander.next())
            isSystem |= isMarker && next.text().equals("3");
        file.inclusion.renumber(file.lexer.endOffset(), line, name, isSystem);
    }

    private int lineNumber(Token number) {
        try {
            return Integer.parseInt(number.text().replace("'", ""));
        } catch (NumberFormatException _) {
            throw problems.badDirective(number, "cpp.line", "expected a line number, found " + number.describe());
        }
    }

    private String fileName(Token literal) {
        if (!literal.is(TokenKind.STRING)) {
            throw problems.badDirective(literal, "cpp.line", "expected a file name, found " + literal.describe());
        }
        try {
            int[] units = Literals.strings(List.of(literal.text()), preprocessor.options)
                    .units();
            var bytes = new byte[units.length];
            for (int i = 0; i < units.length; i++) bytes[i] = (byte) units[i];
            return SourceText.decode(bytes, 0, bytes.length);
        } catch (MalformedLiteral malformed) {
            throw problems.badDirective(literal, "cpp.line", malformed.getMessage());
        }
    }

    private static String restOfLine(Lexer lexer) {
        return Token.spell(lexer.remainingTokens());
    }
}
