package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    /** [temp.constr.normal] */
    private sealed interface Normal {}

    /** Atoms are identical if they come from the same tokens with equivalent parameter mappings. */
    private record Atom(int start, List<Object> mapping) implements Normal {}

    private record Junction(boolean isAnd, Normal left, Normal right) implements Normal {}

    private final Map<List<Object>, Boolean> decided = new HashMap<>();

    public Subsumption(Rules rules) {
        super(rules);
    }

    boolean isMoreConstrained(Written<TemplateHeadSyntax> first, Written<TemplateHeadSyntax> second) {
        return isStricter(
                normalize(first.syntax(), rules.heads.symbolic(first)),
                normalize(second.syntax(), rules.heads.symbolic(second)));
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
        return first != null && (second == null || (subsumes(first, second) && !subsumes(second, first)));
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
            if (!(head.parameters().get(index) instanceof TemplateParameterSyntax.OfType parameter)
                    || parameter.constraint() == null) continue;
            Name.Simple name = parameter.constraint();
            TemplateArgument subject = arguments.get(index);
            normal = both(
                    normal,
                    parameter.isPack()
                            ? new Atom(name.location().index(), List.of(subject))
                            : normalize(
                                    rules.constraints.concept(name, scope),
                                    rules.constraints.constraintArguments(subject, name, scope),
                                    new Site(scope, name.location())));
        }
        return head.constraint() == null ? normal : both(normal, normalize(head.constraint(), scope));
    }

    private static Normal both(@Nullable Normal left, Normal right) {
        return left == null ? right : new Junction(true, left, right);
    }

    private Normal normalize(Spanned span, Scope scope) {
        ExpressionSyntax expression = span.expression();
        if (expression instanceof ExpressionSyntax.Parenthesized parenthesized)
            return normalize(new Spanned(parenthesized.inner(), span.start() + 1, span.end() - 1), scope);
        if (expression instanceof ExpressionSyntax.Binary(var operator, var left, var right, var location)
                && (operator == Operator.AND || operator == Operator.OR)) {
            return new Junction(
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
        return new Atom(span.start(), rules.dependence.key(span, scope));
    }

    private Normal normalize(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateArgument> arguments = rules.templateArguments.convert(concept, written, site);
        if (!TemplateArguments.lineUp(concept, arguments))
            return new Atom(concept.location().index(), List.copyOf(arguments));
        return normalize(
                concept.constraint, TemplateHeads.bind(concept.head(), rules.heads.grouped(concept, arguments)));
    }

    private static boolean subsumes(Normal premise, Normal conclusion) {
        return proves(List.of(premise), Set.of(), List.of(conclusion), Set.of());
    }

    /** The sequent calculus: whether all the premises together imply one of the conclusions. It branches only when it must. */
    private static boolean proves(
            List<Normal> premises, Set<Normal> knownBefore, List<Normal> conclusions, Set<Normal> wantedBefore) {
        Set<Normal> known = new HashSet<>(knownBefore);
        Set<Normal> wanted = new HashSet<>(wantedBefore);
        List<Normal> alternatives = split(premises, true, known);
        List<Normal> obligations = split(conclusions, false, wanted);
        if (!Collections.disjoint(known, wanted) || !Collections.disjoint(alternatives, conclusions)) return true;
        boolean onRight = !obligations.isEmpty();
        List<Normal> branching = onRight ? obligations : alternatives;
        if (branching.isEmpty()) return false;
        Junction junction = (Junction) branching.removeLast();
        for (Normal branch : List.of(junction.left(), junction.right())) {
            branching.add(branch);
            if (!proves(alternatives, known, obligations, wanted)) return false;
            branching.removeLast();
        }
        return true;
    }

    /** Takes apart junctions of one kind, collects the atoms, and returns the junctions of the other kind. */
    private static List<Normal> split(List<Normal> formulas, boolean isAnd, Set<Normal> atoms) {
        List<Normal> rest = new ArrayList<>();
        for (Normal formula : formulas) {
            if (!(formula instanceof Junction junction)) atoms.add(formula);
            else if (junction.isAnd() == isAnd)
                rest.addAll(split(List.of(junction.left(), junction.right()), isAnd, atoms));
            else rest.add(junction);
        }
        return rest;
    }

    /** [temp.over.link] What must be equal in the constraints of two declarations of one template. */
    public List<Object> key(Written<TemplateHeadSyntax> head) {
        return Constraints.isConstrained(head.syntax()) ? key(head.syntax(), rules.heads.symbolic(head)) : List.of();
    }

    private List<Object> key(TemplateHeadSyntax head, Scope scope) {
        List<Object> key = new ArrayList<>();
        for (TemplateParameterSyntax parameter : head.parameters()) {
            Name.Simple name = parameter instanceof TemplateParameterSyntax.OfType type ? type.constraint() : null;
            if (name == null) key.add("");
            else
                key.add(List.of(
                        name.identifier(),
                        rules.templateArguments.unconverted(
                                rules.packs.arguments(Objects.requireNonNullElse(name.arguments(), List.of()), scope),
                                new Site(scope, name.location()))));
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
