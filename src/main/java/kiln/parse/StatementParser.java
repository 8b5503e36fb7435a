package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.StatementSyntax;
import kiln.syntax.StatementSyntax.Condition;
import org.jspecify.annotations.Nullable;

/** [stmt] Statements and function bodies. */
final class StatementParser extends ParserPart {
    StatementParser(Parser parser) {
        super(parser);
    }

    BodySyntax functionBody() {
        boolean outerIsCoroutine = parser.sawCoroutineKeyword;
        parser.sawCoroutineKeyword = false;
        Location location = here();
        boolean isTryBlock = accept(TokenKind.TRY);
        List<BodySyntax.MemberInitializer> initializers = new ArrayList<>(0);
        if (accept(TokenKind.COLON)) {
            do {
                int start = parser.position;
                Name name = parser.names.name(NameParser.Context.TYPE);
                // A member may have the name of a parameter pack.
                if (name.qualifier() == null && parser.names.meaning(name).kind() == Meaning.Kind.VALUE)
                    takePacks(start);
                initializers.add(new BodySyntax.MemberInitializer(
                        name, parser.initializers.initializer(), optionalExpansion(start)));
            } while (accept(TokenKind.COMMA));
        }
        StatementSyntax.Block block = block();
        StatementSyntax statement = isTryBlock ? new StatementSyntax.Try(block, handlers(), location) : block;
        BodySyntax body = new BodySyntax(initializers, statement, parser.sawCoroutineKeyword, block.end());
        parser.sawCoroutineKeyword = outerIsCoroutine;
        return spanning(location.index(), body);
    }

    private StatementSyntax.Block block() {
        return parser.blocks.block();
    }

    /** [stmt.pre] A substatement is a block of its own. */
    StatementSyntax substatement() {
        Scope outer = parser.scope;
        parser.scope = outer.enterSketch(Scope.Kind.BLOCK);
        StatementSyntax statement = spanning(parser.position, statement());
        parser.scope = outer;
        return statement;
    }

    /** Passes a statement's attributes. If they make an assumption, this gives the whole statement. */
    private @Nullable StatementSyntax assumption() {
        List<Attribute> attributes = new ArrayList<>();
        parser.attributes.parse(attributes);
        Attribute assume = Attribute.find(attributes, "assume");
        if (assume == null
                || assume.arguments().size() != 1
                || !(assume.arguments().getFirst() instanceof ArgumentSyntax.OfValue(var condition))) return null;
        return terminated(new StatementSyntax.Assume(condition.expression(), assume.location()));
    }

    StatementSyntax statement() {
        int start = mark();
        if (parser.attributes.atAttribute() && assumption() instanceof StatementSyntax assumption) return assumption;
        refuseContract("contract_assert");
        Location location = here();
        return switch (kind()) {
            case LEFT_BRACE -> block();
            case IF, SWITCH, WHILE, FOR -> {
                Scope outer = parser.scope;
                parser.scope = outer.enterSketch(Scope.Kind.BLOCK);
                StatementSyntax statement = at(TokenKind.FOR) ? forStatement() : conditionalStatement();
                parser.scope = outer;
                yield statement;
            }
            case DO -> {
                advance();
                StatementSyntax body = substatement();
                expect(TokenKind.WHILE);
                yield terminated(new StatementSyntax.Do(
                        body, parser.expressions.parenthesized().expression(), location));
            }
            case CASE, DEFAULT -> caseLabel();
            case BREAK -> terminated(new StatementSyntax.Break(advance()));
            case CONTINUE -> terminated(new StatementSyntax.Continue(advance()));
            case RETURN, CO_RETURN -> {
                boolean isCoroutine = at(TokenKind.CO_RETURN);
                parser.sawCoroutineKeyword |= isCoroutine;
                advance();
                ExpressionSyntax value = at(TokenKind.SEMICOLON) ? null : parser.expressions.expressionOrBraced();
                yield terminated(
                        isCoroutine
                                ? new StatementSyntax.CoroutineReturn(value, location)
                                : new StatementSyntax.Return(value, location));
            }
            case GOTO -> {
                advance();
                yield terminated(
                        accept(TokenKind.STAR)
                                ? new StatementSyntax.ComputedGoto(parser.expressions.expression(), location)
                                : new StatementSyntax.Goto(identifier().identifier(), location));
            }
            case LABEL -> {
                List<Name.Simple> labels = new ArrayList<>();
                do {
                    advance();
                    labels.add(identifier());
                } while (at(TokenKind.COMMA));
                yield terminated(new StatementSyntax.LocalLabels(labels, location));
            }
            case TRY -> {
                advance();
                yield new StatementSyntax.Try(block(), handlers(), location);
            }
            case ASM -> assembly();
            case TEMPLATE -> peek(1) == TokenKind.FOR ? parser.reflection.expansion() : simpleStatement(start);
            default -> {
                if (at(TokenKind.IDENTIFIER) && peek(1) == TokenKind.COLON) {
                    String label = identifier().identifier();
                    advance();
                    yield new StatementSyntax.Labelled(label, labelledStatement(), location);
                }
                yield simpleStatement(start);
            }
        };
    }

    private StatementSyntax terminated(StatementSyntax statement) {
        expect(TokenKind.SEMICOLON);
        return statement;
    }

    StatementSyntax assembly() {
        Location location = advance();
        while (at(TokenKind.VOLATILE) || at(TokenKind.INLINE) || at(TokenKind.GOTO)) advance();
        if (!at(TokenKind.LEFT_PAREN)) throw expected("'('");
        int end = afterBalanced(parser.position);
        advance();
        boolean isEmpty = true;
        for (; at(TokenKind.STRING); advance()) isEmpty &= text().equals("\"\"");
        List<StatementSyntax.AssemblyOperand> operands = new ArrayList<>(0);
        while (isEmpty && parser.position < end) {
            boolean isOperand = at(TokenKind.STRING) && peek(1) == TokenKind.LEFT_PAREN;
            String constraint = text().replace("\"", "");
            advance();
            if (isOperand)
                operands.add(new StatementSyntax.AssemblyOperand(
                        constraint, parser.expressions.parenthesized().expression()));
        }
        parser.position = end;
        return terminated(new StatementSyntax.Assembly(isEmpty, operands, location));
    }

    private StatementSyntax labelledStatement() {
        return at(TokenKind.RIGHT_BRACE) ? new StatementSyntax.Empty(here()) : statement();
    }

    private StatementSyntax caseLabel() {
        boolean isDefault = at(TokenKind.DEFAULT);
        Location location = advance();
        ExpressionSyntax value =
                isDefault ? null : parser.expressions.constant().expression();
        ExpressionSyntax last =
                accept(TokenKind.ELLIPSIS) ? parser.expressions.constant().expression() : null;
        expect(TokenKind.COLON);
        return new StatementSyntax.Case(value, last, labelledStatement(), location);
    }

    /** An expression statement or a declaration; {@code start} is before any attributes. */
    private StatementSyntax simpleStatement(int start) {
        Location location = here();
        if (accept(TokenKind.SEMICOLON)) return new StatementSyntax.Empty(location);
        if (!atDeclaration(false))
            return terminated(new StatementSyntax.Evaluate(parser.expressions.expression(), location));
        reset(start);
        List<Declaration> declarations = new ArrayList<>(1);
        parser.declarations.declaration(declarations::add);
        return new StatementSyntax.Declare(declarations, location);
    }

    /** [stmt.ambig] Whatever can be a declaration is one. */
    private boolean atDeclaration(boolean inCondition) {
        int start = mark();
        while (at(TokenKind.EXTENSION)) advance();
        boolean found = switch (kind()) {
            case USING, STATIC_ASSERT, NAMESPACE -> true;
            case TEMPLATE ->
                !parser.reflection.atSplice() || parser.specifiers.start() != SpecifierParser.Start.EXPRESSION;
            default ->
                switch (parser.specifiers.start()) {
                    case DECLARATION -> true;
                    case EXPRESSION -> false;
                    case EITHER -> attempt(() -> declaratorFollows(inCondition) ? Boolean.TRUE : null) != null;
                };
        };
        reset(start);
        return found;
    }

    private boolean declaratorFollows(boolean inCondition) {
        parser.specifiers.typeSpecifiers();
        do {
            Name name = parser.declarators
                    .declarator(DeclaratorParser.Form.NAMED_OR_INITIALIZED)
                    .name();
            if (name != null
                    && (name.qualifier() != null || (name instanceof Name.Simple simple && simple.arguments() != null)))
                return false;
            if (at(TokenKind.ASSIGN) || at(TokenKind.LEFT_BRACE) || at(TokenKind.COLON)) return true;
            if (at(TokenKind.LEFT_PAREN)) skipBalanced();
        } while (!inCondition && accept(TokenKind.COMMA));
        return !inCondition && at(TokenKind.SEMICOLON);
    }

    private Condition condition() {
        parser.attributes.skip();
        int start = parser.position;
        if (!atDeclaration(true))
            return new Condition(null, new Spanned(parser.expressions.expression(), start, parser.position));
        Declaration declaration = parser.simpleDeclarations.single(DeclaratorParser.Form.NAMED_OR_INITIALIZED);
        parser.binder.declare(declaration, parser.scope);
        return new Condition(declaration, null);
    }

    /** The number of semicolons directly inside the parentheses that open at the position. */
    int semicolonsInParentheses() {
        if (!at(TokenKind.LEFT_PAREN)) throw expected("'('");
        int count = 0;
        int end = afterBalanced(parser.position) - 1;
        for (int index = parser.position + 1; index < end; ) {
            if (kindAt(index) == TokenKind.SEMICOLON) count++;
            index = isOpeningBracket(kindAt(index)) ? afterBalanced(index) : index + 1;
        }
        return count;
    }

    StatementSyntax initialStatement() {
        int start = mark();
        parser.attributes.skip();
        return simpleStatement(start);
    }

    private StatementSyntax conditionalStatement() {
        TokenKind keyword = kind();
        Location location = advance();
        if (keyword == TokenKind.IF && (at(TokenKind.CONSTEVAL) || at(TokenKind.BANG))) return ifConsteval(location);
        boolean isConstexpr = keyword == TokenKind.IF && accept(TokenKind.CONSTEXPR);
        if (isConstexpr) extension(Standard.CXX17, "'if constexpr'", location);
        boolean hasInitial = semicolonsInParentheses() > 0;
        if (hasInitial) extension(Standard.CXX17, "an init-statement", location);
        boolean outer = open(TokenKind.LEFT_PAREN);
        StatementSyntax initial = hasInitial ? initialStatement() : null;
        Condition condition = parser.lambdas.constantIf(isConstexpr, this::condition);
        close(TokenKind.RIGHT_PAREN, outer);
        StatementSyntax body = substatement();
        if (keyword == TokenKind.WHILE) return new StatementSyntax.For(initial, condition, null, body, location);
        if (keyword == TokenKind.SWITCH) return new StatementSyntax.Switch(initial, condition, body, location);
        return new StatementSyntax.If(
                isConstexpr, initial, condition, body, accept(TokenKind.ELSE) ? substatement() : null, location);
    }

    private StatementSyntax ifConsteval(Location location) {
        extension(Standard.CXX23, "'if consteval'", location);
        boolean negated = accept(TokenKind.BANG);
        expect(TokenKind.CONSTEVAL);
        StatementSyntax first = block();
        StatementSyntax second = accept(TokenKind.ELSE) ? (negated ? block() : substatement()) : null;
        return spanning(
                location.index(),
                negated
                        ? new StatementSyntax.IfConsteval(second, first, location)
                        : new StatementSyntax.IfConsteval(first, second, location));
    }

    private StatementSyntax forStatement() {
        Location location = advance();
        int semicolons = semicolonsInParentheses();
        boolean outer = open(TokenKind.LEFT_PAREN);
        StatementSyntax initial = semicolons > 0 ? initialStatement() : null;
        if (semicolons < 2) {
            Declaration variable = parser.simpleDeclarations.single(DeclaratorParser.Form.NAMED);
            expect(TokenKind.COLON);
            ExpressionSyntax range = parser.expressions.expressionOrBraced();
            close(TokenKind.RIGHT_PAREN, outer);
            parser.binder.declare(variable, parser.scope);
            return new StatementSyntax.RangeFor(initial, variable, range, substatement(), location);
        }
        Condition condition = at(TokenKind.SEMICOLON) ? null : condition();
        expect(TokenKind.SEMICOLON);
        ExpressionSyntax step = at(TokenKind.RIGHT_PAREN) ? null : parser.expressions.expression();
        close(TokenKind.RIGHT_PAREN, outer);
        return new StatementSyntax.For(initial, condition, step, substatement(), location);
    }

    private List<StatementSyntax.Handler> handlers() {
        List<StatementSyntax.Handler> handlers = new ArrayList<>();
        do {
            expect(TokenKind.CATCH);
            Scope outer = parser.scope;
            parser.scope = outer.enterSketch(Scope.Kind.BLOCK);
            expect(TokenKind.LEFT_PAREN);
            Declaration.Simple parameter = null;
            if (!accept(TokenKind.ELLIPSIS)
                    && parser.simpleDeclarations.single(DeclaratorParser.Form.OPTIONAL_NAME)
                            instanceof Declaration.Simple simple) {
                parameter = simple;
                parser.binder.declare(simple, parser.scope);
            }
            expect(TokenKind.RIGHT_PAREN);
            handlers.add(new StatementSyntax.Handler(parameter, block()));
            parser.scope = outer;
        } while (at(TokenKind.CATCH));
        return handlers;
    }
}
