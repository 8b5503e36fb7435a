package kiln.parse;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.ExpressionSyntax.Capture;
import kiln.syntax.ExpressionSyntax.CaptureDefault;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;

/** [expr.prim.lambda] Lambda expressions, with the names that their bodies may capture. */
final class LambdaParser extends ParserPart {
    private record OpenLambda(
            int start, int constantDepth, Map<String, Name.Simple> mentioned, Set<String> evaluated) {}

    private final List<OpenLambda> open = new ArrayList<>();
    private int constantDepth;

    LambdaParser(Parser parser) {
        super(parser);
    }

    /** Notes a potentially evaluated name in every enclosing lambda that does not itself declare it. */
    void mention(Name name) {
        if (open.isEmpty() || parser.unevaluatedDepth > 0) return;
        // The index may depend on the lambda's own parameters, so the whole pack is captured.
        if (name instanceof Name.Simple element && name.qualifier() instanceof Name.PackIndex) {
            mention(Name.Simple.of(element.identifier(), name.location()));
            return;
        }
        Meaning meaning = parser.names.meaning(name);
        Name.Simple simple;
        if (name instanceof Name.Simple plain && name.qualifier() == null) simple = plain.withoutArguments();
        else if (meaning.kind() == Meaning.Kind.DEPENDENT || name instanceof Name.Simple)
            simple = qualifiedMention(name);
        else return;
        for (OpenLambda lambda : open) {
            // A member may be declared further down its class.
            if (meaning.declaredAt() >= lambda.start()
                    && meaning.declaredAt() <= name.location().index()) continue;
            String key = name.qualifier() == null ? simple.identifier() : "::" + simple.identifier();
            lambda.mentioned().putIfAbsent(key, simple);
            if (constantDepth == lambda.constantDepth()) lambda.evaluated().add(key);
        }
    }

    /** Parses what may be a constant expression, which is no part of a call of the lambdas around it. */
    <T> T constantIf(boolean isConstant, Supplier<T> construct) {
        int outer = constantDepth;
        if (isConstant) constantDepth++;
        try {
            return construct.get();
        } finally {
            constantDepth = outer;
        }
    }

    /** {@code Base::member} may use {@code this}. */
    private static Name.Simple qualifiedMention(Name name) {
        return name instanceof Name.Simple simple ? simple.withoutArguments() : Name.Simple.of("this", name.location());
    }

    ExpressionSyntax lambda() {
        Location location = here();
        Scope outerScope = parser.scope;
        Scope inner = outerScope.enterSketch(Scope.Kind.BLOCK);
        boolean outer = open(TokenKind.LEFT_BRACKET);
        CaptureDefault captureDefault = captureDefault();
        List<Capture> captures = new ArrayList<>();
        while (!at(TokenKind.RIGHT_BRACKET)) {
            if (captureDefault != CaptureDefault.NONE || !captures.isEmpty()) expect(TokenKind.COMMA);
            Capture capture = capture(inner);
            checkCapture(capture, captureDefault, captures);
            captures.add(capture);
        }
        close(TokenKind.RIGHT_BRACKET, outer);
        parser.scope = inner;
        OpenLambda lambda = new OpenLambda(location.index(), constantDepth, new LinkedHashMap<>(), new HashSet<>());
        int unevaluatedDepth = parser.unevaluatedDepth;
        // A lambda in an unevaluated operand captures for itself, but not on behalf of the lambdas around it.
        List<OpenLambda> suspended = unevaluatedDepth > 0 ? List.copyOf(open) : List.of();
        if (unevaluatedDepth > 0) open.clear();
        parser.unevaluatedDepth = 0;
        open.add(lambda);
        try {
            Declaration.Simple callOperator = callOperator(location);
            return new ExpressionSyntax.Lambda(
                    captureDefault,
                    captures,
                    callOperator,
                    List.copyOf(lambda.mentioned().values()),
                    lambda.evaluated(),
                    location);
        } finally {
            open.removeLast();
            open.addAll(suspended);
            parser.scope = outerScope;
            parser.unevaluatedDepth = unevaluatedDepth;
        }
    }

    private CaptureDefault captureDefault() {
        if (accept(TokenKind.ASSIGN)) return CaptureDefault.COPY;
        boolean alone = peek(1) == TokenKind.COMMA || peek(1) == TokenKind.RIGHT_BRACKET;
        return alone && accept(TokenKind.AMPERSAND) ? CaptureDefault.REFERENCE : CaptureDefault.NONE;
    }

    /** [expr.prim.lambda.capture] */
    private void checkCapture(Capture capture, CaptureDefault captureDefault, List<Capture> earlier) {
        Name.Simple name = capture.name();
        for (Capture other : earlier) {
            if (other.name().identifier().equals(name.identifier())
                    && !name.identifier().equals("_")) throw Problem.REDECLARED.at(name.location(), name.identifier());
        }
        // GCC only warns.
        if ((parser.options.clangHost() || parser.options.pedanticErrors())
                && capture.initializer() == null
                && !name.identifier().equals("this")
                && captureDefault == (capture.byReference() ? CaptureDefault.REFERENCE : CaptureDefault.COPY))
            throw Problem.NOT_ALLOWED_HERE.at(name.location(), "a capture that repeats the default");
    }

    private Capture capture(Scope inner) {
        int start = parser.position;
        if (at(TokenKind.THIS) || at(TokenKind.STAR)) {
            boolean byReference = !accept(TokenKind.STAR);
            Name.Simple self = Name.Simple.of("this", expect(TokenKind.THIS));
            mention(self);
            return new Capture(self, byReference, null, List.of());
        }
        boolean isPack = accept(TokenKind.ELLIPSIS);
        boolean byReference = accept(TokenKind.AMPERSAND);
        isPack |= accept(TokenKind.ELLIPSIS);
        Name.Simple name = identifier();
        if (at(TokenKind.ASSIGN) || at(TokenKind.LEFT_PAREN) || at(TokenKind.LEFT_BRACE)) {
            InitializerSyntax initializer = parser.initializers.initializer();
            parser.binder.announce(name, false, isPack, inner);
            return new Capture(name, byReference, initializer, isPack ? expandPacks(start) : List.of());
        }
        parser.names.notePack(name);
        mention(name);
        return new Capture(name, byReference, null, optionalExpansion(start));
    }

    private Declaration.Simple callOperator(Location location) {
        List<TemplateHeadSyntax> heads = at(TokenKind.LESS) ? List.of(parser.templates.head(location)) : List.of();
        List<Attribute> attributes = new ArrayList<>();
        parser.attributes.parse(attributes);
        Set<Specifier> flags = EnumSet.noneOf(Specifier.class);
        Declarator.FunctionPart function = parser.declarators.lambdaFunctionPart(flags, !heads.isEmpty());
        Spanned constraint = parser.templates.optionalRequiresClause();
        refuseContractSpecifiers();
        Declarator declarator = new Declarator(
                Name.Simple.of(Operator.CALL.functionName(), location),
                List.of(function),
                false,
                attributes,
                location,
                here());
        Specifiers specifiers = new Specifiers(
                new TypeSpecifier.Placeholder(false, null), Qualifiers.NONE, flags, null, List.of(), location);
        return new Declaration.Simple(
                TemplateParser.withInvented(heads, function, !heads.isEmpty(), location),
                specifiers,
                declarator,
                Set.of(),
                constraint,
                null,
                null,
                Deferred.of(parser.statements.functionBody()));
    }
}
