package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.NormalForms.Normal;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.constr.order] Partial ordering by constraints, and their equivalence in redeclarations. */
public final class Subsumption extends RuleSet {
    private final NormalForms forms = new NormalForms();
    private final Map<List<Object>, Normal> concepts = new HashMap<>();
    private final Map<List<Object>, Boolean> decided = new HashMap<>();

    public Subsumption(Rules rules) {
        super(rules);
    }

    boolean isMoreConstrained(Written<TemplateHeadSyntax> first, Written<TemplateHeadSyntax> second) {
        return isStricter(
                normalize(first.syntax(), rules.heads.symbolic(first)),
                normalize(second.syntax(), rules.heads.symbolic(second)));
    }

    /** [temp.arg.template] Whether the first head is at least as constrained as a second with the same kinds of parameter. */
    boolean implies(Written<TemplateHeadSyntax> first, Written<TemplateHeadSyntax> second) {
        Scope scope = rules.heads.symbolic(first);
        Normal premise = normalize(first.syntax(), scope);
        Normal conclusion = normalize(second.syntax(), TemplateHeads.bind(second, scope.arguments()));
        return conclusion == null || (premise != null && NormalForms.subsumes(premise, conclusion));
    }

    /** Each is a function or a function template. */
    public boolean isMoreConstrained(Entity first, Entity second) {
        Boolean known = decided.get(List.of(first, second));
        if (known == null) {
            known = isStricter(normalize(first), normalize(second));
            decided.put(List.of(first, second), known);
        }
        return known;
    }

    private static boolean isStricter(@Nullable Normal first, @Nullable Normal second) {
        return first != null
                && (second == null || (NormalForms.subsumes(first, second) && !NormalForms.subsumes(second, first)));
    }

    private @Nullable Normal normalize(Entity entity) {
        Function function = FunctionTemplate.prototypeOf(entity);
        if (function.declarations().isEmpty()) return null;
        Written<Declaration.Simple> declaration = symbolicDeclaration(entity);
        Scope scope = rules.signatures.withParameters(declaration, function, entity);
        Normal normal = entity instanceof FunctionTemplate template
                ? normalize(template.head().syntax(), declaration.scope().arguments(), scope)
                : null;
        Spanned trailing = declaration.syntax().constraint();
        return trailing == null ? normal : both(normal, normalize(trailing, scope));
    }

    private Written<Declaration.Simple> symbolicDeclaration(Entity entity) {
        Written<Declaration.Simple> first =
                FunctionTemplate.prototypeOf(entity).declarations().getFirst();
        return entity instanceof FunctionTemplate template
                ? new Written<>(first.syntax(), rules.heads.symbolic(template.head()))
                : first;
    }

    private @Nullable Normal normalize(TemplateHeadSyntax head, Scope scope) {
        return normalize(head, scope.arguments(), scope);
    }

    private @Nullable Normal normalize(TemplateHeadSyntax head, List<TemplateArgument> arguments, Scope scope) {
        Normal normal = null;
        for (int index = 0; index < head.parameters().size(); index++) {
            TemplateParameterSyntax parameter = head.parameters().get(index);
            Name.Simple name = parameter.constraint();
            if (name == null) continue;
            TemplateArgument subject = arguments.get(index);
            // [temp.param] What is constrained in C auto V is the type of V.
            if (parameter instanceof TemplateParameterSyntax.OfValue)
                subject = new TemplateArgument.OfType(rules.dependentTypes.opaque(List.of(subject)));
            normal = both(
                    normal,
                    parameter.isPack()
                            ? forms.atom(name.location().index(), List.of(subject))
                            : normalize(
                                    rules.constraints.concept(name, scope),
                                    rules.constraints.constraintArguments(subject, name, scope),
                                    new Site(scope, name.location())));
        }
        return head.constraint() == null ? normal : both(normal, normalize(head.constraint(), scope));
    }

    private Normal both(@Nullable Normal left, Normal right) {
        return left == null ? right : forms.junction(true, left, right);
    }

    private Normal normalize(Spanned span, Scope scope) {
        ExpressionSyntax expression = span.expression();
        if (expression instanceof ExpressionSyntax.Parenthesized parenthesized)
            return normalize(new Spanned(parenthesized.inner(), span.start() + 1, span.end() - 1), scope);
        if (expression instanceof ExpressionSyntax.Binary(var operator, var left, var right, var location)
                && (operator == Operator.AND || operator == Operator.OR)) {
            return forms.junction(
                    operator == Operator.AND,
                    normalize(new Spanned(left, span.start(), location.index()), scope),
                    normalize(new Spanned(right, location.index() + 1, span.end()), scope));
        }
        if (expression instanceof ExpressionSyntax.Id id
                && id.name() instanceof Name.Simple name
                && name.arguments() != null) {
            Normal expanded = orNull(() -> {
                Found found = rules.names.resolve(name, scope, Filter.ANY);
                return !found.isEmpty() && found.first() instanceof ConceptTemplate concept
                        ? normalize(
                                concept,
                                rules.packs.arguments(requireNonNull(name.arguments()), scope),
                                new Site(scope, name.location()))
                        : null;
            });
            if (expanded != null) return expanded;
        }
        return forms.atom(span.start(), rules.dependence.key(span, scope));
    }

    private Normal normalize(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateArgument> arguments = rules.templateArguments.convert(concept, written, site);
        if (!TemplateArguments.lineUp(concept, arguments))
            return forms.atom(concept.location().index(), List.copyOf(arguments));
        List<Object> key = List.of(concept, arguments);
        Normal normal = concepts.get(key);
        if (normal == null) {
            normal = normalize(
                    concept.constraint, TemplateHeads.bind(concept.head(), rules.heads.grouped(concept, arguments)));
            concepts.put(key, normal);
        }
        return normal;
    }

    /** [temp.over.link] What must be equal in the constraints of two declarations of one template. */
    public List<Object> key(Written<TemplateHeadSyntax> head) {
        return Constraints.isConstrained(head.syntax()) ? key(head.syntax(), rules.heads.symbolic(head)) : List.of();
    }

    private List<Object> key(TemplateHeadSyntax head, Scope scope) {
        List<Object> key = new ArrayList<>();
        for (TemplateParameterSyntax parameter : head.parameters()) {
            Name.Simple name = parameter.constraint();
            key.add(name == null ? "" : name.identifier());
            if (name == null || name.arguments() == null) continue;
            for (Packs.Element element : rules.packs.expand(parameter.packs(), scope))
                key.addAll(rules.templateArguments.unconverted(
                        rules.packs.arguments(name.arguments(), element.scope()), new Site(scope, name.location())));
        }
        if (head.constraint() != null) key.add(rules.dependence.key(head.constraint(), scope));
        return key;
    }

    /** The same for a function or function template, with its trailing requires-clause. */
    public List<Object> key(Entity entity) {
        Function function = FunctionTemplate.prototypeOf(entity);
        if (function.declarations().isEmpty()) return List.of();
        TemplateHeadSyntax head = entity instanceof FunctionTemplate template
                        && Constraints.isConstrained(template.head().syntax())
                ? template.head().syntax()
                : null;
        Spanned trailing = function.declarations().getFirst().syntax().constraint();
        if (head == null && trailing == null) return List.of();
        Scope scope = rules.signatures.withParameters(symbolicDeclaration(entity), function, entity);
        List<Object> key = head == null ? new ArrayList<>() : key(head, scope);
        if (trailing != null) key.add(rules.dependence.key(trailing, scope));
        return key;
    }
}
