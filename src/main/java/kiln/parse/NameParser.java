package kiln.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Intrinsics;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Spanned;
import kiln.syntax.Specifiers;
import kiln.syntax.TypeId;
import org.jspecify.annotations.Nullable;

/** [expr.prim.id], [temp.names] Names, with their qualifiers and template arguments. */
final class NameParser extends ParserPart {
    /** Decides what a {@code <} after a name is. */
    enum Context {
        /** Lookup decides. */
        EXPRESSION,
        /** It starts template arguments. */
        TYPE,
        /** After {@code .} or {@code ->}, where the object's type is not known to the parser. */
        MEMBER
    }

    private record ParsedArguments(List<ArgumentSyntax> arguments, int end, List<Name.Simple> packs) {}

    // Both are keyed by token index. They keep tentative parsing from taking exponential time.
    private final Map<Integer, ParsedArguments> parsedArguments = new HashMap<>();
    private final Map<Integer, Meaning> meanings = new HashMap<>();

    NameParser(Parser parser) {
        super(parser);
    }

    void forget() {
        if (!parsedArguments.isEmpty()) parsedArguments.clear();
        if (!meanings.isEmpty()) meanings.clear();
    }

    boolean atName() {
        return at(TokenKind.IDENTIFIER)
                || parser.reflection.atSplice()
                || at(TokenKind.DECLTYPE)
                || (at(TokenKind.SCOPE) && peek(1) != TokenKind.NEW && peek(1) != TokenKind.DELETE);
    }

    Meaning meaning(Name name) {
        if (name.qualifier() == null) return parser.binder.classify(name, parser.scope);
        Meaning meaning = meanings.get(name.location().index());
        if (meaning == null) {
            meaning = parser.binder.classify(name, parser.scope);
            meanings.put(name.location().index(), meaning);
        }
        if (meaning.kind() == Meaning.Kind.DEPENDENT) parser.blocks.beforeGuessing();
        return meaning;
    }

    /** Parses a name, stopping before the {@code ::*} of a member pointer. */
    Name name(Context context) {
        Name qualifier = at(TokenKind.SCOPE) ? new Name.Global(advance()) : null;
        while (true) {
            Name name = segment(qualifier, context);
            boolean canQualify = name instanceof Name.Decltype
                    || name instanceof Name.Splice
                    || (name instanceof Name.Simple && kindAt(name.location().index()) == TokenKind.IDENTIFIER);
            if (!canQualify
                    || !at(TokenKind.SCOPE)
                    || peek(1) == TokenKind.STAR
                    || peek(1) == TokenKind.NEW
                    || peek(1) == TokenKind.DELETE) return name;
            advance();
            qualifier = name;
        }
    }

    /** The name after {@code .} or {@code ->}. In {@code p.first < a && b > (c)}, only the object tells what was meant. */
    Name member(Spanned object, boolean arrow) {
        int start = mark();
        Name name = name(Context.MEMBER);
        if (!(name instanceof Name.Simple simple)
                || simple.qualifier() != null
                || simple.arguments() == null
                || kindAt(start / 2) != TokenKind.IDENTIFIER
                || !couldBeComparisons(simple.arguments())
                || parser.binder.mayHaveMemberTemplate(object, arrow, simple, parser.scope)) return name;
        reset(start);
        return identifier();
    }

    private static boolean couldBeComparisons(List<ArgumentSyntax> arguments) {
        for (ArgumentSyntax argument : arguments) {
            if (!(argument instanceof ArgumentSyntax.OfValue)) return false;
        }
        return arguments.size() > 1
                || (arguments.size() == 1 && arguments.getFirst().isJunction());
    }

    private Name segment(@Nullable Name qualifier, Context context) {
        boolean isTemplate = accept(TokenKind.TEMPLATE);
        Location location = here();
        if (at(TokenKind.DECLTYPE) && qualifier == null) return decltype();
        if (qualifier == null && parser.reflection.atSplice())
            return parser.reflection.splice(isTemplate || context == Context.TYPE);
        if (accept(TokenKind.TILDE)) return new Name.Destructor(qualifier, segment(null, Context.TYPE), location);
        String identifier;
        if (accept(TokenKind.OPERATOR)) {
            identifier = operatorName();
            if (identifier == null) return conversion(qualifier, location);
        } else {
            identifier = identifier().identifier();
        }
        Name.Simple name = new Name.Simple(qualifier, identifier, null, location);
        if (qualifier == null && atPackIndex(name)) return indexed(name);
        if (qualifier == null && (context != Context.MEMBER || at(TokenKind.SCOPE))) notePack(name);
        if (!at(TokenKind.LESS) || parser.isC) return name;
        List<ArgumentSyntax> arguments =
                isTemplate || context == Context.TYPE ? templateArguments() : possibleArguments(name, context);
        return arguments == null ? name : new Name.Simple(qualifier, identifier, arguments, location);
    }

    private boolean atPackIndex(Name.Simple name) {
        return at(TokenKind.ELLIPSIS)
                && peek(1) == TokenKind.LEFT_BRACKET
                && peek(2) != TokenKind.RIGHT_BRACKET
                && peek(2) != TokenKind.LEFT_BRACKET
                && meaning(name).isPack();
    }

    private Name indexed(Name.Simple pack) {
        extension(Standard.CXX26, "pack indexing", here());
        Location ellipsis = advance();
        boolean outer = open(TokenKind.LEFT_BRACKET);
        Spanned index = parser.expressions.constant();
        close(TokenKind.RIGHT_BRACKET, outer);
        var selector = new Name.PackIndex(index, ellipsis, here());
        return spanning(pack.location().index(), new Name.Simple(selector, pack.identifier(), null, pack.location()));
    }

    /** A declarator-id, which is no use of an outer pack of the same name. */
    Name declaratorName() {
        if (at(TokenKind.IDENTIFIER) && peek(1) != TokenKind.SCOPE && peek(1) != TokenKind.LESS) return identifier();
        return name(Context.TYPE);
    }

    void notePack(Name.Simple name) {
        if (parser.scope.templateDepth() == 0) return;
        Meaning meaning = meaning(name);
        // [basic.lookup.qual.general] Before ::, lookup passes over a pack of values.
        boolean isIgnored = at(TokenKind.SCOPE) && meaning.kind() == Meaning.Kind.VALUE;
        if (meaning.isPack() && !isIgnored) parser.unexpandedPacks.add(name);
    }

    private @Nullable List<ArgumentSyntax> possibleArguments(Name.Simple name, Context context) {
        if (context == Context.MEMBER && name.qualifier() == null) {
            if (parser.inTemplateArguments && parser.binder.isMemberVariableTemplateName(name.identifier()))
                return attempt(
                        () -> followedBy(templateArguments(), !at(TokenKind.IDENTIFIER) && !at(TokenKind.SEMICOLON)));
            if (kindAt(name.location().index()) == TokenKind.OPERATOR
                    || parser.binder.isMemberTemplateName(name.identifier())) return argumentsBeforeCallOrScope(true);
            return meaning(name).isType() ? attempt(() -> followedBy(templateArguments(), at(TokenKind.SCOPE))) : null;
        }
        return switch (meaning(name).kind()) {
            case TYPE, TYPE_TEMPLATE, VALUE_TEMPLATE, CONCEPT -> templateArguments();
            // [temp.names] Argument-dependent lookup may yet find a template.
            case FUNCTION -> name.qualifier() == null ? argumentsBeforeCallOrScope(false) : null;
            case UNDECLARED -> argumentsOfUndeclared(name);
            // Outside templates, a name is unknown only because the body around it has not been elaborated yet.
            case DEPENDENT -> parser.scope.templateDepth() == 0 ? argumentsBeforeCallOrScope(true) : null;
            case VALUE, NAMESPACE -> null;
        };
    }

    /** What follows cannot be a comparison if it holds a type or ends before a brace, so then the name is a misspelt template. */
    private @Nullable List<ArgumentSyntax> argumentsOfUndeclared(Name.Simple name) {
        List<ArgumentSyntax> ofCall = argumentsBeforeCallOrScope(false);
        if (ofCall != null) return ofCall;
        List<ArgumentSyntax> certain = attempt(() -> {
            List<ArgumentSyntax> arguments = templateArguments();
            boolean startsWithType = !arguments.isEmpty()
                    && arguments.getFirst() instanceof ArgumentSyntax.OfType(var type)
                    && type.declarator().function() == null;
            return followedBy(arguments, startsWithType || at(TokenKind.LEFT_BRACE));
        });
        if (certain != null) throw Problem.UNDECLARED.at(name.location(), name.identifier());
        return null;
    }

    private @Nullable List<ArgumentSyntax> argumentsBeforeCallOrScope(boolean mayBeVariable) {
        return attempt(() -> followedBy(
                templateArguments(),
                at(TokenKind.LEFT_PAREN)
                        || at(TokenKind.SCOPE)
                        || (mayBeVariable && !parser.inTemplateArguments && !parser.expressions.atOperand())));
    }

    private static @Nullable List<ArgumentSyntax> followedBy(List<ArgumentSyntax> arguments, boolean fits) {
        return fits ? arguments : null;
    }

    private Name decltype() {
        Location location = advance();
        boolean outer = open(TokenKind.LEFT_PAREN);
        parser.unevaluatedDepth++;
        int start = parser.position;
        Spanned operand = new Spanned(parser.expressions.expression(), start, parser.position);
        parser.unevaluatedDepth--;
        close(TokenKind.RIGHT_PAREN, outer);
        return new Name.Decltype(operand, location);
    }

    private Name conversion(@Nullable Name qualifier, Location location) {
        Scope outer = parser.scope;
        if (qualifier != null) parser.scope = parser.binder.enterQualifier(qualifier, outer);
        Specifiers specifiers = parser.specifiers.typeSpecifiers();
        TypeId type = new TypeId(specifiers, parser.declarators.pointerOperatorsOnly());
        parser.scope = outer;
        return new Name.Conversion(qualifier, type, location);
    }

    /** The name of the operator function after {@code operator}; null for a conversion function. */
    private @Nullable String operatorName() {
        return switch (kind()) {
            case NEW, DELETE -> {
                String name = "operator " + kind().spelling();
                advance();
                if (!at(TokenKind.LEFT_BRACKET) || peek(1) != TokenKind.RIGHT_BRACKET) yield name;
                skipBalanced();
                yield name + "[]";
            }
            case LEFT_PAREN, LEFT_BRACKET -> {
                boolean call = at(TokenKind.LEFT_PAREN);
                advance();
                expect(call ? TokenKind.RIGHT_PAREN : TokenKind.RIGHT_BRACKET);
                yield (call ? Operator.CALL : Operator.SUBSCRIPT).functionName();
            }
            case STRING -> {
                String suffix = "";
                while (at(TokenKind.STRING)) {
                    suffix += text().substring(text().lastIndexOf('"') + 1);
                    advance();
                }
                yield "operator\"\"" + (suffix.isEmpty() ? identifier().identifier() : suffix);
            }
            default -> {
                Operator operator = Operators.of(kind());
                if (operator == null) yield null;
                advance();
                yield operator.functionName();
            }
        };
    }

    List<ArgumentSyntax> templateArguments() {
        int start = parser.position;
        ParsedArguments known = parsedArguments.get(start);
        if (known == null) {
            parser.unevaluatedDepth++;
            List<ArgumentSyntax> arguments = argumentList(TokenKind.LESS, TokenKind.GREATER);
            parser.unevaluatedDepth--;
            known = new ParsedArguments(arguments, mark(), takePacks(start));
            parsedArguments.put(start, known);
        }
        reset(known.end());
        parser.unexpandedPacks.addAll(known.packs());
        return known.arguments();
    }

    /** A bracketed list of types and expressions, each of which may be a pack expansion. */
    List<ArgumentSyntax> argumentList(TokenKind opening, TokenKind closing) {
        boolean outer = open(opening);
        List<ArgumentSyntax> arguments = new ArrayList<>();
        if (closing == TokenKind.GREATER ? !atClosingAngle() : !at(closing)) {
            do {
                int start = parser.position;
                ArgumentSyntax argument = argument();
                if (closing == TokenKind.GREATER
                        && parser.reflection.isSplice(start)
                        && afterBalanced(start) == parser.position)
                    throw Problem.NOT_ALLOWED_HERE.at(
                            new Location(start), "a splice with neither parentheses nor 'typename'");
                if (accept(TokenKind.ELLIPSIS)) {
                    boolean makesPack =
                            isIntegerPack(start) || parser.tokens.text(start).equals(Intrinsics.DISTINCT_TYPES);
                    argument = new ArgumentSyntax.Expanded(argument, makesPack ? takePacks(start) : expandPacks(start));
                }
                arguments.add(argument);
            } while (accept(TokenKind.COMMA));
        }
        close(closing, outer);
        return arguments;
    }

    boolean isIntegerPack(int index) {
        return kindAt(index) == TokenKind.IDENTIFIER
                && parser.tokens.text(index).equals("__integer_pack");
    }

    /** [temp.arg] Whatever can be a type is one. */
    ArgumentSyntax argument() {
        TypeId type = parser.declarators.possibleTypeId();
        return type != null
                ? new ArgumentSyntax.OfType(type)
                : new ArgumentSyntax.OfValue(parser.expressions.spannedAssignment());
    }
}
