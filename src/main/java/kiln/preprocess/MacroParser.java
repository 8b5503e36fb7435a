package kiln.preprocess;

import java.util.ArrayList;
import java.util.List;
import kiln.source.TokenKind;

/** [cpp.replace] Reads what follows the name in a {@code #define}. */
final class MacroParser {
    private final Lexer lexer;
    private final Problems problems;
    private final Vocabulary vocabulary;
    private final List<Symbol> parameters = new ArrayList<>();
    private final List<Token> body = new ArrayList<>();
    private boolean isFunctionLike;
    private boolean isVariadic;

    MacroParser(Lexer lexer, Problems problems, Vocabulary vocabulary) {
        this.lexer = lexer;
        this.problems = problems;
        this.vocabulary = vocabulary;
    }

    Macro parse() {
        Token token = lexer.nextToken();
        if (token.is(TokenKind.LEFT_PAREN) && !token.hasSpaceBefore()) {
            isFunctionLike = true;
            parseParameters();
            token = lexer.nextToken();
        }
        for (; !token.isEnd(); token = lexer.nextToken()) body.add(token);
        return new Macro(parameters, isFunctionLike, isVariadic, body, parts(0, body.size()));
    }

    private void parseParameters() {
        Token token = lexer.nextToken();
        if (token.is(TokenKind.RIGHT_PAREN)) return;
        while (true) {
            if (token.is(TokenKind.ELLIPSIS)) {
                parameters.add(vocabulary.name("__VA_ARGS__"));
            } else if (!token.symbol().isName) {
                throw bad(token, "expected a parameter name, found " + token.describe());
            } else if (parameters.contains(token.symbol())) {
                throw bad(token, "duplicate macro parameter " + token.describe());
            } else {
                parameters.add(token.symbol());
                token = lexer.nextToken();
            }
            isVariadic = token.is(TokenKind.ELLIPSIS);
            if (isVariadic) token = lexer.nextToken();
            if (token.is(TokenKind.RIGHT_PAREN)) return;
            if (isVariadic || !token.is(TokenKind.COMMA)) throw bad(token, "expected ')', found " + token.describe());
            token = lexer.nextToken();
        }
    }

    private List<Macro.Part> parts(int from, int to) {
        List<Macro.Part> parts = new ArrayList<>(to - from);
        int index = from;
        while (index < to) {
            boolean isPasted = body.get(index).is(TokenKind.HASH_HASH);
            while (body.get(index).is(TokenKind.HASH_HASH)) {
                if (parts.isEmpty() || index + 1 == to) {
                    throw bad(body.get(index), "'##' cannot start or end a macro's replacement");
                }
                index++;
            }
            Token first = body.get(index);
            boolean isStringised = isFunctionLike && first.is(TokenKind.HASH);
            if (isStringised && index + 1 < to) index++;
            Token operand = body.get(index++);
            int parameter = parameters.indexOf(operand.symbol());
            List<Macro.Part> optional = null;
            if (isVariadic && operand.text().equals("__VA_OPT__")) {
                int close = closeOfOptional(operand, index, to);
                optional = parts(index + 1, close);
                index = close + 1;
            } else if (isStringised && parameter < 0) {
                throw bad(first, "'#' is not followed by a macro parameter");
            }
            parts.add(new Macro.Part(first, parameter, optional, isStringised, isPasted));
        }
        return parts;
    }

    private int closeOfOptional(Token keyword, int open, int to) {
        if (open == to || !body.get(open).is(TokenKind.LEFT_PAREN)) throw bad(keyword, "expected '(' after __VA_OPT__");
        int depth = 0;
        for (int index = open; index < to; index++) {
            Token token = body.get(index);
            if (token.text().equals("__VA_OPT__")) throw bad(token, "__VA_OPT__ cannot appear inside __VA_OPT__");
            if (token.is(TokenKind.LEFT_PAREN)) depth++;
            if (token.is(TokenKind.RIGHT_PAREN) && --depth == 0) return index;
        }
        throw bad(keyword, "unterminated __VA_OPT__");
    }

    private Problems.BadDirective bad(Token at, String message) {
        return problems.badDirective(at, "cpp.replace", message);
    }
}
