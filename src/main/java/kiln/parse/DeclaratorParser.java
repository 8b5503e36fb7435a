package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.model.scope.Scope;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.Declarator;
import kiln.syntax.Declarator.FunctionPart;
import kiln.syntax.Declarator.Part;
import kiln.syntax.Deferred;
import kiln.syntax.Name;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TypeId;
import org.jspecify.annotations.Nullable;

/** [dcl.decl] Declarators, type-ids and parameter lists. */
final class DeclaratorParser extends ParserPart {
    enum Form {
        ABSTRACT,
        /** A parameter, whose name is optional. */
        OPTIONAL_NAME,
        /** A member, which no parenthesised initialiser can follow. */
        NAMED,
        /** A name that {@code (} may follow either as parameters or as an initialiser. */
        NAMED_OR_INITIALIZED
    }

    /** A declarator, with the scope for what follows it: its class, and its parameters if it declares a function. */
    record Parsed(Declarator declarator, Scope scope) {}

    private static final class Builder {
        final Form form;
        final boolean underOwnHead;
        final List<Attribute> attributes = new ArrayList<>(0);

        @Nullable
        Name name;

        @Nullable
        Scope parameterScope;

        boolean isPack;

        Builder(Form form, boolean underOwnHead) {
            this.form = form;
            this.underOwnHead = underOwnHead;
        }
    }

    DeclaratorParser(Parser parser) {
        super(parser);
    }

    TypeId typeId() {
        return new TypeId(parser.specifiers.typeSpecifiers(), declarator(Form.ABSTRACT));
    }

    /** A type-id that ends an argument, if that is what follows; otherwise nothing is consumed. */
    @Nullable
    TypeId possibleTypeId() {
        return switch (parser.specifiers.start()) {
            case EXPRESSION -> null;
            case DECLARATION -> typeId();
            case EITHER ->
                attempt(() -> {
                    TypeId type = typeId();
                    boolean ends = at(TokenKind.COMMA)
                            || atClosingAngle()
                            || at(TokenKind.RIGHT_PAREN)
                            || at(TokenKind.ELLIPSIS);
                    return ends ? type : null;
                });
        };
    }

    /** [expr.new] */
    TypeId newTypeId() {
        Specifiers specifiers = parser.specifiers.typeSpecifiers();
        Location location = here();
        List<Part> parts = pointerOperators(new ArrayList<>());
        int firstArray = parts.size();
        while (at(TokenKind.LEFT_BRACKET)) parts.add(firstArray, arrayPart());
        return new TypeId(specifiers, new Declarator(null, parts, false, List.of(), location, here()));
    }

    Declarator pointerOperatorsOnly() {
        Location location = here();
        return new Declarator(null, pointerOperators(new ArrayList<>()), false, List.of(), location, here());
    }

    Declarator declarator(Form form) {
        return parse(form, false).declarator();
    }

    /** {@code underOwnHead} says that the innermost template head belongs to this declarator, so {@code auto} parameters extend it. */
    Parsed parse(Form form, boolean underOwnHead) {
        Location start = here();
        Scope outer = parser.scope;
        Builder builder = new Builder(form, underOwnHead);
        List<Part> parts = parts(builder);
        while (at(TokenKind.ASM) || at(TokenKind.ATTRIBUTE)) {
            if (accept(TokenKind.ASM)) skipBalanced();
            parser.attributes.parse(builder.attributes);
        }
        Scope inner = builder.parameterScope != null && parts.getLast() instanceof FunctionPart
                ? builder.parameterScope
                : parser.scope;
        parser.scope = outer;
        return new Parsed(
                new Declarator(
                        builder.name,
                        parts,
                        builder.isPack,
                        builder.attributes,
                        builder.name == null ? start : builder.name.location(),
                        here()),
                inner);
    }

    private List<Part> parts(Builder builder) {
        List<Part> parts = pointerOperators(builder.attributes);
        List<Part> inner = List.of();
        if (builder.form != Form.ABSTRACT
                && at(TokenKind.ELLIPSIS)
                && (builder.form != Form.OPTIONAL_NAME || peek(1) == TokenKind.IDENTIFIER)) {
            advance();
            builder.isPack = true;
        }
        if (at(TokenKind.LEFT_PAREN) && atNestedDeclarator(builder.form)) {
            boolean outer = open(TokenKind.LEFT_PAREN);
            inner = parts(builder);
            builder.isPack |= accept(TokenKind.ELLIPSIS);
            close(TokenKind.RIGHT_PAREN, outer);
        } else if (builder.form != Form.ABSTRACT) {
            declaratorId(builder);
        }
        int firstSuffix = parts.size();
        for (Part suffix = suffix(builder); suffix != null; suffix = suffix(builder)) parts.add(firstSuffix, suffix);
        parts.addAll(inner);
        return parts;
    }

    private void declaratorId(Builder builder) {
        if (builder.form == Form.OPTIONAL_NAME) {
            if (at(TokenKind.IDENTIFIER)) builder.name = identifier();
        } else {
            if (!parser.names.atName() && !at(TokenKind.OPERATOR) && !at(TokenKind.TILDE))
                throw expected("a name to declare");
            Name name = parser.names.declaratorName();
            builder.name = name;
            Name qualifier = name.qualifier();
            if (qualifier != null) parser.scope = parser.binder.enterQualifier(qualifier, parser.scope);
        }
        parser.attributes.parse(builder.attributes);
    }

    private boolean atNestedDeclarator(Form form) {
        if (form == Form.NAMED || form == Form.NAMED_OR_INITIALIZED) return true;
        int start = mark();
        advance();
        parser.attributes.skip();
        boolean nested = switch (kind()) {
            case STAR, AMPERSAND, AND, LEFT_BRACKET, LEFT_PAREN -> true;
            // [dcl.ambig.res] In a parameter, a parenthesised type name is a parameter list.
            default ->
                atMemberPointer()
                        || (form == Form.OPTIONAL_NAME
                                && at(TokenKind.IDENTIFIER)
                                && peek(1) != TokenKind.SCOPE
                                && !parser.names.meaning(identifier()).isType());
        };
        reset(start);
        return nested;
    }

    private boolean atMemberPointer() {
        if (!parser.names.atName()
                || (at(TokenKind.IDENTIFIER) && peek(1) != TokenKind.SCOPE && peek(1) != TokenKind.LESS)) return false;
        int start = mark();
        boolean found = attempt(() -> parser.names.name(NameParser.Context.EXPRESSION)) != null
                && at(TokenKind.SCOPE)
                && peek(1) == TokenKind.STAR;
        reset(start);
        return found;
    }

    private List<Part> pointerOperators(List<Attribute> attributes) {
        List<Part> parts = new ArrayList<>(2);
        while (true) {
            if (at(TokenKind.ATTRIBUTE) || !parts.isEmpty()) parser.attributes.parse(attributes);
            if (accept(TokenKind.STAR)) {
                int qualifiers = qualifiers();
                if (at(TokenKind.ATTRIBUTE)) parser.attributes.parse(attributes);
                parts.add(new Declarator.PointerPart(qualifiers | qualifiers()));
            } else if (at(TokenKind.AMPERSAND) || at(TokenKind.AND)) {
                parts.add(new Declarator.ReferencePart(at(TokenKind.AND)));
                advance();
                accept(TokenKind.RESTRICT);
            } else if (atMemberPointer()) {
                Name owner = parser.names.name(NameParser.Context.TYPE);
                parser.position += 2;
                parts.add(new Declarator.MemberPointerPart(owner, qualifiers() & ~Qualifiers.RESTRICT));
            } else {
                return parts;
            }
        }
    }

    int qualifiers() {
        int qualifiers = Qualifiers.NONE;
        while (true) {
            if (accept(TokenKind.CONST)) qualifiers |= Qualifiers.CONST;
            else if (accept(TokenKind.VOLATILE)) qualifiers |= Qualifiers.VOLATILE;
            else if (accept(TokenKind.RESTRICT)) qualifiers |= Qualifiers.RESTRICT;
            else if (!accept(TokenKind.ATOMIC)) return qualifiers;
        }
    }

    private @Nullable Part suffix(Builder builder) {
        if (at(TokenKind.LEFT_BRACKET)) {
            if (parser.attributes.atAttribute()) parser.attributes.parse(builder.attributes);
            if (at(TokenKind.LEFT_BRACKET)) return arrayPart();
        }
        if (!at(TokenKind.LEFT_PAREN)) return null;
        boolean certain = parser.isC
                || builder.form == Form.NAMED
                || peek(1) == TokenKind.RIGHT_PAREN
                || peek(1) == TokenKind.ELLIPSIS
                || (builder.name != null
                        && (!(builder.name instanceof Name.Simple)
                                || kindAt(builder.name.location().index()) == TokenKind.OPERATOR));
        if (certain) return functionPart(builder);
        int start = mark();
        advance();
        parser.attributes.skip();
        SpecifierParser.Start first = at(TokenKind.THIS) && builder.form != Form.NAMED_OR_INITIALIZED
                ? SpecifierParser.Start.DECLARATION
                : parser.specifiers.start();
        reset(start);
        if (first == SpecifierParser.Start.DECLARATION) return functionPart(builder);
        if (first == SpecifierParser.Start.EITHER) return attempt(() -> functionPart(builder));
        return builder.form == Form.NAMED_OR_INITIALIZED && beginsDefinition(kindAt(afterBalanced(parser.position)))
                ? functionPart(builder)
                : null;
    }

    /** Whether the token after a parenthesised list shows that the list was no initialiser, although it began with no known type. */
    private static boolean beginsDefinition(TokenKind kind) {
        return kind == TokenKind.LEFT_BRACE
                || kind == TokenKind.CONST
                || kind == TokenKind.NOEXCEPT
                || kind == TokenKind.ARROW;
    }

    private Part arrayPart() {
        boolean outer = open(TokenKind.LEFT_BRACKET);
        int qualifiers = qualifiers();
        boolean isStatic = parser.isC && accept(TokenKind.STATIC);
        if (isStatic) qualifiers |= qualifiers();
        boolean isStar = parser.isC && peek(1) == TokenKind.RIGHT_BRACKET && accept(TokenKind.STAR);
        int start = parser.position;
        Spanned bound = at(TokenKind.RIGHT_BRACKET)
                ? null
                : new Spanned(parser.lambdas.constantIf(true, parser.expressions::expression), start, parser.position);
        close(TokenKind.RIGHT_BRACKET, outer);
        return new Declarator.ArrayPart(bound, qualifiers, isStar, isStatic);
    }

    private FunctionPart functionPart(Builder builder) {
        Scope outer = parser.scope;
        boolean declaresFunction =
                builder.name != null && builder.parameterScope == null && builder.form != Form.OPTIONAL_NAME;
        ParameterList list = new ParameterList(parser, builder.underOwnHead);
        list.parse();
        FunctionPart part = afterParameters(list, declaresFunction, builder.attributes);
        if (declaresFunction) builder.parameterScope = parser.scope;
        parser.scope = outer;
        return part;
    }

    /** Leaves the parser in the scope of the parameters. */
    FunctionPart lambdaFunctionPart(Set<Specifier> flags, boolean underOwnHead) {
        ParameterList list = new ParameterList(parser, underOwnHead);
        if (at(TokenKind.LEFT_PAREN)) list.parse();
        parser.attributes.skip();
        parser.specifiers.flagsOnly(flags);
        return afterParameters(list, false, new ArrayList<>());
    }

    private FunctionPart afterParameters(ParameterList list, boolean mayDefer, List<Attribute> attributes) {
        int qualifiers = qualifiers() & ~Qualifiers.RESTRICT;
        RefQualifier refQualifier = accept(TokenKind.AMPERSAND)
                ? RefQualifier.LVALUE
                : accept(TokenKind.AND) ? RefQualifier.RVALUE : RefQualifier.NONE;
        Declarator.ExceptionSpecification exceptions = exceptionSpecification(mayDefer);
        parser.attributes.parse(attributes);
        TypeId trailingReturn = accept(TokenKind.ARROW) ? typeId() : null;
        return new FunctionPart(
                list.parameters, list.variadic, qualifiers, refQualifier, exceptions, trailingReturn, list.invented);
    }

    private Declarator.ExceptionSpecification exceptionSpecification(boolean mayDefer) {
        if (at(TokenKind.THROW) && peek(1) == TokenKind.LEFT_PAREN) {
            advance();
            List<ArgumentSyntax> types = parser.names.argumentList(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN);
            return types.isEmpty() ? Declarator.Throwing.NEVER : new Declarator.ThrowsOnly(types);
        }
        if (!accept(TokenKind.NOEXCEPT)) return Declarator.Throwing.UNSPECIFIED;
        if (!at(TokenKind.LEFT_PAREN)) return Declarator.Throwing.NEVER;
        return new Declarator.ConditionalNoexcept(
                mayDefer ? parser.deferrals.noexceptCondition() : Deferred.of(parser.expressions.parenthesized()));
    }
}
