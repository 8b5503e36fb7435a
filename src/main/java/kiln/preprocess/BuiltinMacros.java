package kiln.preprocess;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kiln.host.HostCompiler;
import kiln.options.Proposal;
import kiln.source.Place;
import kiln.source.SourceMap;
import kiln.source.SourceText;
import kiln.source.TokenKind;

/** [cpp.predefined] The macros whose value is computed at each use, and operators such as {@code __has_include}. */
final class BuiltinMacros implements Macro.Builtin {
    private static final List<String> NAMES = List.of(
            "__LINE__",
            "__FILE__",
            "__FILE_NAME__",
            "__BASE_FILE__",
            "__INCLUDE_LEVEL__",
            "__COUNTER__",
            "__DATE__",
            "__TIME__",
            "__TIMESTAMP__",
            "__has_include",
            "__has_include_next",
            "__has_embed",
            "__STDC_EMBED_NOT_FOUND__",
            "__STDC_EMBED_FOUND__",
            "__STDC_EMBED_EMPTY__",
            "_Pragma");

    private final Preprocessor preprocessor;
    private final Directives directives;
    private final HostCompiler host;
    private final String mainPath;
    private final long startMillis = System.currentTimeMillis();
    private int counter;

    BuiltinMacros(Preprocessor preprocessor, Directives directives, HostCompiler host, String mainPath) {
        this.preprocessor = preprocessor;
        this.directives = directives;
        this.host = host;
        this.mainPath = mainPath;
    }

    void define() {
        var macro = new Macro(this);
        for (String name : NAMES) preprocessor.vocabulary.name(name).macro = macro;
        for (String name : host.operators()) preprocessor.vocabulary.name(name).macro = macro;
    }

    @Override
    public Symbol evaluate(Token name) {
        return switch (name.text()) {
            case "__LINE__" -> number(place(name).position().line());
            case "__FILE__" -> fileName(place(name).position().file());
            case "__FILE_NAME__" -> {
                String path = place(name).position().file();
                yield string(path.substring(path.lastIndexOf('/') + 1));
            }
            case "__INCLUDE_LEVEL__" -> number(preprocessor.file().depth);
            case "__COUNTER__" -> number(counter++);
            case "__BASE_FILE__" -> fileName(mainPath);
            case "__DATE__" -> circumstance(name, time("MMM ppd yyyy", translationTime()));
            case "__TIME__" -> circumstance(name, time("HH:mm:ss", translationTime()));
            case "__TIMESTAMP__" -> {
                ZonedDateTime changed =
                        localTime(preprocessor.file().header.location.lastModified());
                yield circumstance(name, time("EEE MMM ppd HH:mm:ss yyyy", changed));
            }
            case "__STDC_EMBED_NOT_FOUND__" -> number(Embedding.NOT_FOUND);
            case "__STDC_EMBED_FOUND__" -> number(Embedding.FOUND);
            case "__STDC_EMBED_EMPTY__" -> number(Embedding.EMPTY);
            // It counts as defined, but runs only when it reaches the output.
            case "_Pragma" -> name.symbol();
            default -> operator(name);
        };
    }

    private Symbol circumstance(Token name, Symbol value) {
        var use = new SourceMap.Circumstance(name.text(), value.text, preprocessor.file().inclusion);
        preprocessor.tokens.sources().circumstances().add(use);
        return value;
    }

    /** Within a macro call that spans lines, GCC gives the line of the macro's name and Clang that of its end. */
    private Place place(Token name) {
        SourceMap sources = preprocessor.tokens.sources();
        int address = sources.visibleAddress(name.address(), name.expansion());
        if (preprocessor.options.clangHost() && address != name.address()) {
            int expansion = name.expansion();
            while (sources.expansionStart(expansion) != address) expansion = sources.parent(expansion);
            address = sources.expansionEnd(expansion) - 1;
        }
        return sources.place(address);
    }

    private Symbol operator(Token name) {
        try {
            expect(TokenKind.LEFT_PAREN, name);
            if (name.text().equals("__has_embed"))
                return number(preprocessor.embedding.hasEmbed(directives.headerName(name)));
            return name.text().startsWith("__has_include") ? hasInclude(name) : askHost(name);
        } catch (Problems.BadDirective _) {
            return number(0);
        }
    }

    private Symbol hasInclude(Token name) {
        String header = directives.headerName(name);
        expect(TokenKind.RIGHT_PAREN, name);
        boolean isNext = name.text().endsWith("_next");
        HeaderSearch.Found found = preprocessor.search.find(header, preprocessor.file(), isNext);
        if (found != null && found.isBesideIncluder())
            preprocessor.file().inclusion.pin();
        // The compiler would not find <embed>.
        if (header.equals("<embed>") && preprocessor.options.has(Proposal.EMBED))
            preprocessor.embedding.wasAsked = true;
        return number(found == null ? 0 : 1);
    }

    private Symbol askHost(Token name) {
        Expander expander = preprocessor.expander;
        boolean expands = !preprocessor.options.clangHost() || name.text().endsWith("attribute");
        List<Token> operand = new ArrayList<>();
        Token token = expands ? expander.next() : expander.nextUnexpanded();
        while (!token.is(TokenKind.RIGHT_PAREN) && !token.isEnd()) {
            operand.add(token);
            token = expands ? expander.next() : expander.nextUnexpanded();
        }
        String answer = token.isEnd()
                ? null
                : host.queries()
                        .answer(
                                name.text(),
                                Token.spell(operand),
                                preprocessor.file().inclusion.file());
        if (answer == null)
            throw preprocessor.problems.badDirective(name, "cpp.cond", "bad operand of " + name.describe());
        return preprocessor.vocabulary.symbols.intern(answer, TokenKind.NUMBER);
    }

    private void expect(TokenKind kind, Token operator) {
        if (!preprocessor.expander.next().is(kind)) {
            String message = "expected '" + kind.spelling() + "' in the use of " + operator.describe();
            throw preprocessor.problems.badDirective(operator, "cpp.cond", message);
        }
    }

    /** Reproducible builds fix the time with {@code SOURCE_DATE_EPOCH}. */
    private ZonedDateTime translationTime() {
        String epoch = preprocessor.environment.variable("SOURCE_DATE_EPOCH");
        if (!epoch.matches("[0-9]{1,11}")) return localTime(startMillis);
        return Instant.ofEpochSecond(Long.parseLong(epoch)).atZone(ZoneOffset.UTC);
    }

    private static ZonedDateTime localTime(long millis) {
        return Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault());
    }

    private Symbol time(String pattern, ZonedDateTime time) {
        return string(DateTimeFormatter.ofPattern(pattern, Locale.US).format(time));
    }

    private Symbol fileName(String path) {
        return string(preprocessor.tokens.sources().mapPrefix(path));
    }

    private Symbol string(String value) {
        return preprocessor.vocabulary.symbols.intern(SourceText.quote(value), TokenKind.STRING);
    }

    private Symbol number(int value) {
        return preprocessor.vocabulary.symbols.intern(Integer.toString(value), TokenKind.NUMBER);
    }
}
