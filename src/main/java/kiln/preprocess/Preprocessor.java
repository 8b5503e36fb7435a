package kiln.preprocess;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Unsupported;
import kiln.host.HostCompiler;
import kiln.host.Installation;
import kiln.options.Environment;
import kiln.options.FeatureTestMacros;
import kiln.options.LanguageOptions;
import kiln.options.PreprocessorFlags;
import kiln.options.Proposal;
import kiln.options.ResourceSearch;
import kiln.source.Inclusion;
import kiln.source.Location;
import kiln.source.SourceFile;
import kiln.source.SourceMap;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** [cpp] Turns one translation unit's files into tokens. Text that no macro touches goes straight to the output. */
public final class Preprocessor {
    final LanguageOptions options;
    final PreprocessorFlags flags;
    final Environment environment;
    final Tokens tokens;
    final Vocabulary vocabulary;
    final Problems problems;
    final HeaderSearch search;
    final ResourceSearch resources;
    final Embedding embedding;
    final Expander expander;
    final MacroHistory macros;
    private final HostCompiler host;
    private final Conditionals conditionals;
    private final Pragmas pragmas;
    private final Directives directives;
    private final Symbol pragmaOperator;
    private final UserMacros userMacros = new UserMacros();
    private OpenFile file;

    /** True while reading {@code -imacros} files, which contribute only their macros. */
    boolean discardsOutput;

    /** True during a directive that stands among the arguments of a macro. */
    boolean isInMacroCall;

    public Preprocessor(HostCompiler host, Tokens tokens, Diagnostics diagnostics) {
        this.host = host;
        this.options = host.languageOptions();
        this.flags = host.flags().preprocessor();
        this.environment = host.command().environment();
        this.tokens = tokens;
        tokens.sources().mapPrefixesBy(flags::mapPrefix);
        this.macros = new MacroHistory(tokens);
        this.vocabulary = new Vocabulary(options);
        this.problems = new Problems(tokens, diagnostics, options);
        this.search = new HeaderSearch(flags, libraryDirectories(), environment, vocabulary.trigraphs);
        this.expander = new Expander(new FileInput(), tokens.sources(), vocabulary, problems, options);
        this.resources = new ResourceSearch(flags.embedDirectories(), environment);
        this.embedding = new Embedding(this);
        if (options.has(Proposal.EMBED)) tokens.embeds().readWith(embedding);
        this.pragmaOperator = vocabulary.name("_Pragma");
        this.file = open(outermost(new NamedSource("<built-in>", SourceFile.of(host.predefinedMacros())), true), null);
        this.conditionals = new Conditionals(this);
        this.pragmas = new Pragmas(this);
        this.directives = new Directives(this, conditionals, pragmas);
    }

    /** The host's system directories, after those whose headers wrap them. */
    private List<String> libraryDirectories() {
        List<String> directories = new ArrayList<>(host.includeDirectories());
        if (options.evaluatesExceptions())
            directories.addFirst(Installation.library("exceptions").toString());
        if (options.has(Proposal.EMBED))
            directories.addFirst(Installation.library("embed").toString());
        return directories;
    }

    /** Reads the sources one after another as one unit, and returns false if an error made it stop early. */
    public boolean run(List<NamedSource> sources) {
        tokens.beginUnit();
        new BuiltinMacros(this, directives, host, sources.getFirst().path()).define();
        try {
            readToEnd();
            readCommandLine(userMacros.override(FeatureTestMacros.added(options), vocabulary));
            readCommandLine(String.join("\n", flags.macroDirectives()));
            discardsOutput = true;
            readCommandLine(includeDirectives(flags.macroFiles()));
            discardsOutput = false;
            readCommandLine(includeDirectives(flags.includedFiles()));
            for (NamedSource source : sources) read(source);
            return true;
        } catch (Problems.Fatal _) {
            return false;
        } finally {
            emit(vocabulary.end, file.lexer.address(), SourceMap.NO_EXPANSION);
        }
    }

    /** Reads one more source after {@link #run}, with the macros as they were at a place. Its tokens get an end of their own. */
    public void append(NamedSource source, Location place) {
        try {
            macros.asAt(place, () -> read(source));
        } catch (Problems.Fatal _) {
            // It has been reported.
        } finally {
            emit(vocabulary.end, file.lexer.address(), SourceMap.NO_EXPANSION);
        }
    }

    private static String includeDirectives(List<String> paths) {
        var text = new StringBuilder();
        for (String path : paths) text.append("#include \"").append(path).append("\"\n");
        return text.toString();
    }

    private void readCommandLine(String text) {
        if (!text.isEmpty()) read(new NamedSource("<command-line>", SourceFile.of(text)));
    }

    private void read(NamedSource source) {
        enter(outermost(source, false), null);
        readToEnd();
    }

    private HeaderSearch.Found outermost(NamedSource source, boolean isSystem) {
        return new HeaderSearch.Found(search.header(source.path(), source.file()), -1, isSystem);
    }

    /** Goes on reading from the start of another file. */
    void enter(HeaderSearch.Found found, Inclusion.@Nullable Site site) {
        file = open(found, site);
        userMacros.switchTo(file);
    }

    private OpenFile open(HeaderSearch.Found found, Inclusion.@Nullable Site site) {
        Header header = found.header();
        if (!tokens.sources().hasRoomFor(header.text.file)) {
            throw new Unsupported(Location.NONE, "translation units that read more than 2 GiB of text");
        }
        Inclusion inclusion = tokens.sources().include(header.text.file, header.path, site, found.isSystem());
        return new OpenFile(found, inclusion, site == null ? null : file, vocabulary);
    }

    OpenFile file() {
        return file;
    }

    /** Reads the name that a directive defines, undefines or tests. */
    Token macroName() {
        Token name = file.lexer.nextToken();
        if (name.symbol().isName) return name;
        throw problems.badDirective(name, "cpp.pre", "expected a macro name, found " + name.describe());
    }

    boolean isDefined(Symbol name) {
        if (name.macro != null && name.macro.builtin != null && name.text.equals("__has_embed"))
            embedding.wasAsked = true;
        return name.macro != null;
    }

    private void readToEnd() {
        boolean more = true;
        while (more) more = readToken();
    }

    /** Handles the next token of the current file; false once the outermost file has ended. */
    private boolean readToken() {
        Lexer lexer = file.lexer;
        TokenKind kind = lexer.next();
        if (kind == TokenKind.END) return leaveFile();
        int numberLength = kind == TokenKind.NUMBER && !discardsOutput ? lexer.verbatimLength() : 0;
        if (numberLength > 0) {
            // Tables hold millions of distinct numbers, so these are not interned.
            tokens.add(kind, -numberLength, lexer.address(), SourceMap.NO_EXPANSION);
        } else if (lexer.atDirective()) {
            directives.run(lexer);
        } else if (lexer.symbol().macro != null || kind == TokenKind.UNKNOWN) {
            expand(lexer.token());
        } else {
            emit(lexer.symbol(), lexer.address(), SourceMap.NO_EXPANSION);
        }
        return true;
    }

    private void expand(Token first) {
        Token token = expander.expand(first);
        while (true) {
            if (token != null) emit(token);
            if (!expander.hasPending()) return;
            token = expander.expand(expander.nextUnexpanded());
        }
    }

    private boolean leaveFile() {
        int comment = file.lexer.unterminatedComment();
        if (comment >= 0) {
            var opening = new Token(vocabulary.end, comment, SourceMap.NO_EXPANSION, false, false);
            throw problems.fatal(opening, "lex.comment", "this comment is never closed");
        }
        conditionals.reportUnterminated(file);
        if (file.includer == null) return false;
        file = file.includer;
        userMacros.switchTo(file);
        return true;
    }

    void emit(Token token) {
        if (token.symbol() == pragmaOperator) pragmas.runOperator(token);
        else if (token.is(TokenKind.UNKNOWN)) problems.error(token, "lex.pptoken", describeStray(token.symbol()));
        else emit(token.symbol(), token.address(), token.expansion());
    }

    private void emit(Symbol symbol, int address, int expansion) {
        if (discardsOutput) return;
        if (symbol.spelling < 0) symbol.spelling = tokens.addSpelling(symbol.text);
        tokens.add(symbol.kind, symbol.spelling, address, expansion);
    }

    private static String describeStray(Symbol stray) {
        for (byte character : stray.bytes) {
            if (character == '"') return "this string literal is never closed";
            if (character == '\'') return "this character literal is never closed";
        }
        int first = stray.bytes[0] & 0xFF;
        boolean isPrintable =
                stray.bytes.length > 1 ? !Character.isLowSurrogate(stray.text.charAt(0)) : first > ' ' && first < 0x7F;
        return isPrintable ? "stray '" + stray.text + "'" : "stray byte 0x" + Integer.toHexString(first);
    }

    /** Feeds a macro call from the current file. Compilers carry out directives that stand among its arguments. */
    private final class FileInput implements Expander.Input {
        @Override
        public Token next() {
            file.lexer.next();
            while (file.lexer.atDirective()) {
                isInMacroCall = true;
                directives.run(file.lexer);
                isInMacroCall = false;
                file.lexer.next();
            }
            return file.lexer.token();
        }

        @Override
        public boolean nextIsLeftParen() {
            return file.lexer.peekByte() == '(';
        }
    }
}
