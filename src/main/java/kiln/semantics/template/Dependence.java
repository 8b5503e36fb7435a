package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.Alias;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Template;
import kiln.model.entity.UnresolvedName;
import kiln.model.entity.Variable;
import kiln.model.scope.Scope;
import kiln.model.type.TemplateArgument;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import org.jspecify.annotations.Nullable;

/**
 * [temp.dep] Whether an expression awaits template arguments. Such an expression is never elaborated: it is known by its tokens,
 * with each template parameter replaced by what it stands for, which is how [temp.over.link] compares it.
 */
public final class Dependence extends RuleSet {
    private static final Set<TokenKind> AFTER_ARRAY_TYPE =
            EnumSet.of(TokenKind.GREATER, TokenKind.SHIFT_RIGHT, TokenKind.COMMA, TokenKind.RIGHT_PAREN);

    public Dependence(Rules rules) {
        super(rules);
    }

    public boolean isDependent(Spanned span, Scope scope) {
        return isDependent(span.start(), span.end(), scope);
    }

    public boolean isDependent(int start, int end, Scope scope) {
        if (!scope.isDependent()) return false;
        for (int index = start; index < end; index++) {
            TokenKind kind = rules.tokens.kind(index);
            if (kind == TokenKind.THIS
                    && (scope.thisType() == null || scope.thisType().isDependent())) return true;
            if (kind == TokenKind.LEFT_BRACKET && scope.isSketch() && beginsLambda(index, start, end)) return true;
            Entity entity = entityAt(index, scope);
            if (entity != null && isDependent(entity)) return true;
        }
        return false;
    }

    private boolean beginsLambda(int index, int start, int end) {
        if (rules.tokens.kind(index + 1) == TokenKind.COLON) return false;
        TokenKind previous = rules.tokens.kind(index - 1);
        int close = index;
        while (close < end && rules.tokens.kind(close) != TokenKind.RIGHT_BRACKET) close++;
        if (close + 1 >= end || AFTER_ARRAY_TYPE.contains(rules.tokens.kind(close + 1))) return false;
        return index == start
                || (previous != TokenKind.IDENTIFIER
                        && previous != TokenKind.RIGHT_BRACKET
                        && previous != TokenKind.RIGHT_PAREN);
    }

    /** What the token denotes, if it is an unqualified name. */
    private @Nullable Entity entityAt(int index, Scope scope) {
        if (rules.tokens.kind(index) != TokenKind.IDENTIFIER) return null;
        TokenKind previous = rules.tokens.kind(index - 1);
        if (previous == TokenKind.SCOPE
                || previous == TokenKind.DOT
                || previous == TokenKind.ARROW
                || previous == TokenKind.TEMPLATE) return null;
        Found found = rules.lookup.unqualified(
                Name.Simple.of(rules.tokens.text(index), new Location(index)),
                scope,
                rules.tokens.kind(index + 1) == TokenKind.SCOPE ? Filter.SCOPES : Filter.ANY);
        return found.isEmpty() ? null : found.first();
    }

    private boolean isDependent(Entity entity) {
        if (entity.isInPattern()) return true;
        return switch (entity) {
            case BoundParameter bound -> bound.argument().isDependent();
            case Alias alias -> alias.type().isDependent();
            case ClassEntity named -> named.isPattern();
            case EnumEntity named -> named.type().isDependent();
            case Variable variable ->
                variable.is(Variable.Trait.PARAMETER)
                        ? variable.type().isDependent()
                        : variable.is(Variable.Trait.SKETCH) && rules.sketches.isDependent(variable);
            case EntityPack pack -> pack.isOpen() || anyDependent(pack.elements());
            case UnresolvedName _ -> true;
            case Namespace _, Enumerator _, Field _, Function _, Template _, StructuredBinding _ -> false;
        };
    }

    private boolean anyDependent(List<Entity> entities) {
        for (Entity entity : entities) {
            if (isDependent(entity)) return true;
        }
        return false;
    }

    /** Names are taken for what they denote, so that an alias or a qualifier makes no difference to the key. */
    public List<Object> key(Spanned span, Scope scope) {
        int at = span.location().index();
        List<Object> key = switch (span.expression()) {
            case ExpressionSyntax.Id id
            when id.name() instanceof Name.Simple name
                    && !(name.qualifier() instanceof Name.PackIndex)
                    && (name.qualifier() != null || name.arguments() != null) -> orNull(() -> key(name, scope));
            case ExpressionSyntax.Parenthesized parenthesized ->
                key(new Spanned(parenthesized.inner(), span.start() + 1, span.end() - 1), scope);
            case ExpressionSyntax.Prefix prefix ->
                List.of(prefix.operator(), key(new Spanned(prefix.operand(), at + 1, span.end()), scope));
            case ExpressionSyntax.Binary binary ->
                List.of(
                        binary.operator(),
                        key(new Spanned(binary.left(), span.start(), at), scope),
                        key(new Spanned(binary.right(), at + 1, span.end()), scope));
            default -> null;
        };
        return key != null ? key : spelling(span, scope);
    }

    private @Nullable List<Object> key(Name.Simple name, Scope scope) {
        Found found = rules.names.resolve(name, scope, Filter.ANY);
        if (found.isEmpty() && !found.isUnknown()) return null;
        Object owner = found.isUnknown()
                ? requireNonNull(found.unknownIn())
                : found.namingClass() != null ? found.namingClass().type() : "";
        List<WrittenArgument> arguments =
                name.arguments() == null ? List.of() : rules.packs.arguments(name.arguments(), scope);
        return List.of(
                owner,
                name.identifier(),
                rules.templateArguments.unconverted(arguments, new Site(scope, name.location())));
    }

    private List<Object> spelling(Spanned span, Scope scope) {
        List<Object> key = new ArrayList<>(span.end() - span.start());
        for (int index = span.start(); index < span.end(); index++) {
            TokenKind kind = rules.tokens.kind(index);
            Entity entity = entityAt(index, scope);
            // A qualified call makes no argument-dependent lookup.
            if (kind == TokenKind.SCOPE
                    && index + 2 < span.end()
                    && rules.tokens.kind(index + 2) == TokenKind.LEFT_PAREN) key.add("::");
            if (entity instanceof Namespace
                    || kind == TokenKind.SCOPE
                    || kind == TokenKind.TYPENAME
                    || kind == TokenKind.TEMPLATE) continue;
            if (kind == TokenKind.SHIFT_RIGHT) key.addAll(List.of(">", ">"));
            else key.add(entity == null ? rules.tokens.text(index) : keyOf(entity));
        }
        return key.size() == 1 && key.getFirst() instanceof TemplateArgument.Opaque inner ? inner.key() : key;
    }

    private static Object keyOf(Entity entity) {
        if (entity instanceof BoundParameter bound) return bound.argument();
        if (entity instanceof Alias alias) return new TemplateArgument.OfType(alias.type());
        if (entity instanceof ClassEntity named && named.specializes() != null)
            return List.of(named.name(), named.type());
        if (entity instanceof Variable variable && variable.is(Variable.Trait.PARAMETER))
            return List.of("parameter", variable.type());
        if (entity instanceof EntityPack pack && !pack.elements().isEmpty())
            return keyOf(pack.elements().getLast());
        return entity.name();
    }

    /** A dependent expression as a template argument. The bare name of a parameter stays deducible. */
    public TemplateArgument argument(Spanned span, Scope scope) {
        ExpressionSyntax expression = span.expression();
        while (expression instanceof ExpressionSyntax.Parenthesized parenthesized) expression = parenthesized.inner();
        if (expression instanceof ExpressionSyntax.Id id
                && id.name().qualifier() == null
                && entityAt(id.location().index(), scope) instanceof BoundParameter bound
                && bound.argument().isDependent()) {
            return bound.argument();
        }
        return new TemplateArgument.Opaque(key(span, scope));
    }
}
