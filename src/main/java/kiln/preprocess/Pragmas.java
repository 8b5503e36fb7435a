package kiln.preprocess;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.diagnostic.Unsupported;
import kiln.options.Feature;
import kiln.source.SourceFile;
import kiln.source.SourceText;
import kiln.source.TokenKind;
import org.jspecify.annotations.Nullable;

/** [cpp.pragma] Carries out the pragmas that affect meaning. The rest concern warnings or code generation. */
final class Pragmas {
    private record SavedPacking(String label, int alignment) {}

    private static final Set<String> PACK_ALIGNMENTS = Set.of("0", "1", "2", "4", "8", "16");

    private final Preprocessor preprocessor;
    private final Map<Symbol, List<@Nullable Macro>> savedMacros = new HashMap<>();
    private final List<SavedPacking> savedPackings = new ArrayList<>();
    private int packing;

    Pragmas(Preprocessor preprocessor) {
        this.preprocessor = preprocessor;
    }

    /** [cpp.pragma.op] Reads the operand of {@code _Pragma} and runs it. */
    void runOperator(Token keyword) {
        Expander expander = preprocessor.expander;
        Token literal = expander.next().is(TokenKind.LEFT_PAREN) ? expander.next() : keyword;
        if (!literal.is(TokenKind.STRING) || !expander.next().is(TokenKind.RIGHT_PAREN)) {
            preprocessor.problems.error(keyword, "cpp.pragma.op", "_Pragma takes a string literal in parentheses");
            return;
        }
        Lexer lexer = destringise(literal);
        List<Token> words = new ArrayList<>();
        while (lexer.next() != TokenKind.END) words.add(keyword.replacedBy(lexer.symbol()));
        run(words);
    }

    /** Runs the rest of the {@code #pragma} line that begins at an address. */
    void run(Lexer lexer, int start) {
        List<Token> words = lexer.remainingTokens();
        run(words);
        OpenFile file = preprocessor.file();
        if (word(words, 0).equals("once") && file.inclusion.site() != null)
            file.inclusion.spentDirectives().add(file.siteFrom(start));
    }

    private void run(List<Token> words) {
        switch (word(words, 0)) {
            case "once" -> preprocessor.search.markOnceOnly(preprocessor.file().header);
            case "push_macro", "pop_macro" -> saveOrRestoreMacro(words);
            // Only Clang replaces macros here.
            case "pack" ->
                pack(preprocessor.options.clangHost() ? preprocessor.expander.expandInIsolation(words) : words);
            case "GCC", "clang" -> runVendorPragma(words);
            case "scalar_storage_order", "ms_struct" -> throw unsupported(words, word(words, 0));
            case "weak", "redefine_extname" -> {
                if (preprocessor.options.has(Feature.PROGRAM)) throw unsupported(words, word(words, 0));
            }
            default -> {}
        }
    }

    private Unsupported unsupported(List<Token> words, String pragma) {
        return new Unsupported(preprocessor.problems.location(words.getFirst()), "#pragma " + pragma);
    }

    private void runVendorPragma(List<Token> words) {
        switch (word(words, 1)) {
            case "system_header" -> {
                OpenFile file = preprocessor.file();
                if (file.includer != null) file.inclusion.markSystem(file.lexer.endOffset());
            }
            case "optimize" -> {
                for (Token operand : words) {
                    if (preprocessor.options.isChangedByOptimiser(operand.text()))
                        throw unsupported(words, "GCC optimize(" + operand.text() + ")");
                }
            }
            case "error" -> preprocessor.problems.error(words.get(1), "cpp.pragma", word(words, 2));
            case "warning" -> preprocessor.problems.warning(words.get(1), "cpp.pragma", word(words, 2));
            default -> {}
        }
    }

    private void saveOrRestoreMacro(List<Token> words) {
        if (words.size() < 4 || !words.get(2).is(TokenKind.STRING)) {
            preprocessor.problems.error(words.getFirst(), "cpp.pragma", word(words, 0) + " takes (\"NAME\")");
            return;
        }
        Symbol name = destringise(words.get(2)).nextToken().symbol();
        List<@Nullable Macro> saved = savedMacros.computeIfAbsent(name, _ -> new ArrayList<>());
        if (word(words, 0).equals("push_macro")) saved.add(name.macro);
        else if (!saved.isEmpty()) preprocessor.macros.define(name, saved.removeLast());
    }

    /** Reads {@code pack([n])}, {@code pack(push[, label][, n])} and {@code pack(pop[, label])}. */
    private void pack(List<Token> words) {
        String action = word(words, 2);
        String label = "";
        int alignment = action.equals(")") ? 0 : -1;
        for (int index = 2; index < words.size(); index += 2) {
            Token operand = words.get(index);
            if (PACK_ALIGNMENTS.contains(operand.text())) {
                alignment = Integer.parseInt(operand.text());
            } else if (operand.is(TokenKind.NUMBER)) {
                preprocessor.problems.warning(operand, "cpp.pragma", "#pragma pack takes 1, 2, 4, 8 or 16");
                return;
            } else if (index > 2) {
                label = operand.text();
            }
        }
        if (action.equals("push")) savedPackings.add(new SavedPacking(label, packing));
        if (action.equals("pop")) popPacking(label);
        if (alignment >= 0) packing = alignment;
        preprocessor.tokens.changePackAlignment(packing);
    }

    private void popPacking(String label) {
        if (savedPackings.isEmpty()) return;
        int index = savedPackings.size() - 1;
        while (!label.isEmpty() && index >= 0 && !savedPackings.get(index).label.equals(label)) index--;
        if (index < 0) index = savedPackings.size() - 1;
        packing = savedPackings.get(index).alignment;
        savedPackings.subList(index, savedPackings.size()).clear();
    }

    private static String word(List<Token> words, int index) {
        return index < words.size() ? words.get(index).text() : "";
    }

    /** A lexer for the text that a string literal holds. */
    private Lexer destringise(Token literal) {
        String text = literal.text();
        String content = text.substring(text.indexOf('"') + 1, text.lastIndexOf('"'))
                .replace("\\\"", "\"")
                .replace("\\\\", "\\");
        return new Lexer(new LogicalText(SourceFile.of(SourceText.encode(content)), false), 0, preprocessor.vocabulary);
    }
}
