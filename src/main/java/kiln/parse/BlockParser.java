package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Scope;
import kiln.options.LanguageOptions;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.StatementSyntax;

/**
 * [stmt.block] The statements between braces. Outside templates, {@code Trait<Local>::type} needs no {@code typename}, yet its
 * meaning is unknown until {@code Local} has been elaborated. The rest of the block is then postponed until that has happened.
 */
public final class BlockParser extends ParserPart {
    /** Abandons the statement that is being parsed. */
    private static final class Premature extends RuntimeException {
        private static final long serialVersionUID = 1;

        Premature() {
            super(null, null, false, false);
        }
    }

    private static final int UNKNOWN = -1;

    private boolean canPostpone;

    BlockParser(Parser parser) {
        super(parser);
    }

    /** Parses postponed statements in the scope that the earlier ones have filled. The last may be postponed again. */
    public static List<StatementSyntax> resume(
            Tokens tokens, LanguageOptions options, Binder binder, Scope scope, StatementSyntax.Postponed rest) {
        Parser parser = new Parser(
                tokens,
                options,
                binder,
                scope.enterSketch(Scope.Kind.BLOCK),
                rest.location().index());
        // Waiting any longer would tell no more about the first.
        List<StatementSyntax> statements = new ArrayList<>(List.of(parser.blocks.statement()));
        parser.blocks.addOrPostpone(statements, rest.end().index());
        return statements;
    }

    /** Comes before the parser guesses what a name means. */
    void beforeGuessing() {
        if (canPostpone) throw new Premature();
    }

    StatementSyntax.Block block() {
        return block(parser.scope.templateDepth() == 0);
    }

    /** The last statement of a GNU statement expression gives its value, so the block is postponed only with the one around it. */
    StatementSyntax.Block wholeBlock() {
        return block(false);
    }

    private StatementSyntax.Block block(boolean mayPostpone) {
        Location location = here();
        Scope outerScope = parser.scope;
        parser.scope = outerScope.enterSketch(Scope.Kind.BLOCK);
        boolean outer = open(TokenKind.LEFT_BRACE);
        List<StatementSyntax> statements = new ArrayList<>();
        if (mayPostpone) addOrPostpone(statements, UNKNOWN);
        else statements.addAll(sequence());
        parser.scope = outerScope;
        return spanning(
                location.index(), new StatementSyntax.Block(statements, location, close(TokenKind.RIGHT_BRACE, outer)));
    }

    List<StatementSyntax> sequence() {
        List<StatementSyntax> statements = new ArrayList<>();
        while (!atEnd()) statements.add(statement());
        return statements;
    }

    private boolean atEnd() {
        return at(TokenKind.RIGHT_BRACE) || at(TokenKind.END);
    }

    private StatementSyntax statement() {
        StatementSyntax[] statement = {new StatementSyntax.Erroneous(here())};
        recovering(() -> statement[0] = parser.statements.statement());
        return statement[0];
    }

    private void addOrPostpone(List<StatementSyntax> statements, int knownEnd) {
        boolean outer = canPostpone;
        canPostpone = true;
        Deferrals.Progress deferred = parser.deferrals.progress();
        State start = state();
        try {
            while (!atEnd()) {
                statements.add(statement());
                deferred = parser.deferrals.progress();
                start = state();
            }
        } catch (Premature _) {
            restore(start);
            parser.deferrals.restore(deferred);
            int end = knownEnd == UNKNOWN ? postponableEnd() : knownEnd;
            if (end == UNKNOWN) {
                canPostpone = false;
                statements.addAll(sequence());
            } else {
                statements.add(new StatementSyntax.Postponed(here(), new Location(end)));
                parser.position = end;
            }
        } finally {
            canPostpone = outer;
        }
    }

    /** The block's closing brace. Whether a function is a coroutine must be known from the start, so no sign of one can wait. */
    private int postponableEnd() {
        for (int index = parser.position, depth = 0; ; index++) {
            switch (kindAt(index)) {
                case LEFT_BRACE -> depth++;
                case RIGHT_BRACE -> {
                    if (depth-- == 0) return index;
                }
                case CO_AWAIT, CO_YIELD, CO_RETURN, END -> {
                    return UNKNOWN;
                }
                default -> {}
            }
        }
    }
}
