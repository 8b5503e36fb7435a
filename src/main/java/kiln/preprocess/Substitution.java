package kiln.preprocess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kiln.source.SourceFile;
import kiln.source.SourceText;
import kiln.source.TokenKind;

/** [cpp.subst], [cpp.stringize], [cpp.concat] Builds the replacement of one macro call. */
final class Substitution {
    private record Call(Macro macro, Arguments arguments, int expansion, Expander expander) {
        int variadicParameter() {
            return macro.isVariadic ? macro.parameters.size() - 1 : Integer.MIN_VALUE;
        }
    }

    private final Vocabulary vocabulary;
    private final Problems problems;

    Substitution(Vocabulary vocabulary, Problems problems) {
        this.vocabulary = vocabulary;
        this.problems = problems;
    }

    List<Token> replace(Macro macro, Arguments arguments, int expansion, Expander expander) {
        List<Token> result = substitute(macro.parts, new Call(macro, arguments, expansion, expander));
        if (macro.isFunctionLike) removePlacemarkers(result);
        if (!result.isEmpty()) result.set(0, result.getFirst().withSpaceBefore(false));
        return result;
    }

    private List<Token> substitute(List<Macro.Part> parts, Call call) {
        List<Token> result = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            Macro.Part part = parts.get(i);
            boolean touchesPaste =
                    part.isPasted() || (i + 1 < parts.size() && parts.get(i + 1).isPasted());
            int first = result.size();
            append(part, touchesPaste, call, result);
            if (!part.isPasted()) continue;
            if (part.parameter() == call.variadicParameter() && isWrittenComma(parts.get(i - 1))) {
                // GNU: in ", ## __VA_ARGS__" nothing is pasted, and the comma goes if there are no such arguments.
                if (call.arguments.omitsVariadic()) result.remove(first - 1);
            } else {
                paste(result, first);
            }
        }
        return result;
    }

    private static boolean isWrittenComma(Macro.Part part) {
        return part.token().is(TokenKind.COMMA);
    }

    /** Appends at least one token: an item that yields none leaves a placemarker. */
    private void append(Macro.Part part, boolean touchesPaste, Call call, List<Token> result) {
        Token written = part.token().within(call.expansion);
        List<Token> tokens;
        if (part.optional() != null) {
            boolean present = !call.arguments
                    .expanded(call.variadicParameter(), call.expander)
                    .isEmpty();
            tokens = present ? substitute(part.optional(), call) : new ArrayList<>();
            if (part.isStringised()) removePlacemarkers(tokens);
        } else if (part.parameter() < 0) {
            result.add(written);
            return;
        } else if (touchesPaste || part.isStringised()) {
            tokens = call.arguments.written(part.parameter());
        } else {
            tokens = call.arguments.expanded(part.parameter(), call.expander);
        }
        if (part.isStringised()) {
            result.add(written.replacedBy(stringise(tokens)));
        } else if (tokens.isEmpty()) {
            result.add(written.replacedBy(vocabulary.end));
        } else {
            int first = result.size();
            result.addAll(tokens);
            if (!part.isPasted()) result.set(first, tokens.getFirst().withSpaceBefore(written.hasSpaceBefore()));
        }
    }

    /** A placemarker is spelt as the end of input, and passes on the space before it. */
    private static void removePlacemarkers(List<Token> tokens) {
        int kept = 0;
        boolean owesSpace = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = owesSpace ? tokens.get(i).withSpaceBefore(true) : tokens.get(i);
            owesSpace = token.isEnd() && token.hasSpaceBefore();
            if (!token.isEnd()) tokens.set(kept++, token);
        }
        while (tokens.size() > kept) tokens.removeLast();
    }

    private Symbol stringise(List<Token> tokens) {
        var text = new StringBuilder("\"");
        for (Token token : tokens) {
            if (token.hasSpaceBefore() && text.length() > 1) text.append(' ');
            if (token.is(TokenKind.STRING) || token.is(TokenKind.CHARACTER)) {
                text.append(SourceText.escape(token.text()));
            } else {
                text.append(token.text());
            }
        }
        int backslashes = 0;
        while (text.charAt(text.length() - 1 - backslashes) == '\\') backslashes++;
        // A final stray backslash would escape the closing quote; GCC and Clang drop it.
        text.setLength(text.length() - backslashes % 2);
        return vocabulary.symbols.intern(text.append('"').toString(), TokenKind.STRING);
    }

    /** Joins the token at an index to the one before it. */
    private void paste(List<Token> tokens, int index) {
        Token left = tokens.get(index - 1);
        Token right = tokens.get(index);
        Token joined;
        if (left.isEnd() || right.isEnd()) {
            joined = right.isEnd() ? left : right.withSpaceBefore(left.hasSpaceBefore());
        } else {
            byte[] start = left.symbol().bytes;
            byte[] end = right.symbol().bytes;
            byte[] spelling = Arrays.copyOf(start, start.length + end.length + SourceFile.PADDING);
            System.arraycopy(end, 0, spelling, start.length, end.length);
            var lexer = new Lexer(new LogicalText(new SourceFile(spelling), false), 0, vocabulary);
            if (lexer.next() == TokenKind.END || lexer.endOffset() != start.length + end.length) {
                String message = "pasting " + left.describe() + " and " + right.describe() + " does not give a token";
                problems.error(left, "cpp.concat", message);
                return;
            }
            joined = left.replacedBy(lexer.symbol());
        }
        tokens.set(index - 1, joined);
        tokens.remove(index);
    }
}
