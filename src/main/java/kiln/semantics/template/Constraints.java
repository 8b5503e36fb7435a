package kiln.semantics.template;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.Spelling;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.Constants;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.type.Signatures;
import kiln.semantics.type.TypeElaborator;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Spanned;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;

/** [temp.constr.constr], [expr.prim.req] Whether constraints are satisfied. An atom is substituted only when it is reached. */
public final class Constraints extends RuleSet {
    private final Map<Function, Boolean> functions = new HashMap<>();
    final PartialMappings partial;

    public Constraints(Rules rules) {
        super(rules);
        partial = new PartialMappings(rules);
    }

    public static boolean isConstrained(TemplateHeadSyntax head) {
        for (TemplateParameterSyntax parameter : head.parameters()) {
            if (parameter.constraint() != null) return true;
        }
        return head.constraint() != null;
    }

    void require(ParameterizedTemplate template, Scope bound, Location location) {
        if (!isSatisfied(template.head().syntax(), bound))
            throw Problem.UNSATISFIED.at(location, template + Spelling.PLAIN.arguments(bound.arguments()));
    }

    /** [temp.constr.decl] */
    boolean isSatisfied(TemplateHeadSyntax head, Scope bound) {
        return isSatisfied(head, bound, bound);
    }

    private boolean isSatisfied(TemplateHeadSyntax head, Scope bound, Scope scope) {
        for (int index = 0; index < head.parameters().size(); index++) {
            if (!(head.parameters().get(index) instanceof TemplateParameterSyntax.OfType parameter)
                    || parameter.constraint() == null) continue;
            List<TemplateArgument> arguments =
                    TemplateArgument.flatten(List.of(bound.arguments().get(index)));
            // [temp.param] In C<Outer>... Inner, the two packs are expanded together.
            boolean expands = !parameter.packs().isEmpty();
            List<Packs.Element> elements = rules.packs.expand(parameter.packs(), scope);
            if (expands && elements.size() != arguments.size()) return false;
            for (int each = 0; each < arguments.size(); each++) {
                Scope inner = elements.get(expands ? each : 0).scope();
                if (!satisfies(arguments.get(each), parameter.constraint(), inner)) return false;
            }
        }
        Spanned clause = head.constraint();
        return clause == null || isSatisfied(clause.expression(), scope);
    }

    /** The declaration's scope binds the template's parameters. */
    boolean isSatisfied(FunctionTemplate template, Written<Declaration.Simple> declaration) {
        TemplateHeadSyntax head = template.head().syntax();
        if (isConstrained(head)) {
            // [dcl.fct] The constraint of an auto parameter can name the parameters before it.
            Scope scope = declaration.syntax().declarator().function() instanceof Declarator.FunctionPart part
                            && !part.invented().isEmpty()
                    ? rules.signatures.withParameters(declaration, template.prototype(), template)
                    : declaration.scope().enter(Scope.Kind.PARAMETERS, template);
            if (!isSatisfied(head, declaration.scope(), scope)) return false;
        }
        return satisfiesTrailing(declaration, template.prototype(), template);
    }

    boolean satisfiesTrailing(Written<Declaration.Simple> declaration, Function function, Entity owner) {
        Spanned clause = declaration.syntax().constraint();
        return clause == null
                || isSatisfied(clause.expression(), rules.signatures.withParameters(declaration, function, owner));
    }

    /** The constraints of a function that is no template specialisation, such as a member of a class template. */
    public boolean isSatisfied(Function function) {
        if (function.declarations().isEmpty()
                || function.specializes() != null
                || function.declarations().getFirst().syntax().constraint() == null) return true;
        Boolean known = functions.get(function);
        if (known == null) {
            known = rules.errors.substituting(
                    function,
                    Location.NONE,
                    () -> satisfiesTrailing(function.declarations().getFirst(), function, function));
            functions.put(function, known);
        }
        return known;
    }

    boolean isSatisfied(ExpressionSyntax constraint, Scope scope) {
        if (constraint instanceof ExpressionSyntax.Parenthesized parenthesized)
            return isSatisfied(parenthesized.inner(), scope);
        if (constraint instanceof ExpressionSyntax.Binary binary && binary.operator() == Operator.AND)
            return isSatisfied(binary.left(), scope) && isSatisfied(binary.right(), scope);
        if (constraint instanceof ExpressionSyntax.Binary binary && binary.operator() == Operator.OR)
            return isSatisfied(binary.left(), scope) || isSatisfied(binary.right(), scope);
        int invalidUses = partial.invalidUses();
        Expression atom = orNull(() -> rules.errors.substituting(
                rules.global,
                Location.NONE,
                () -> rules.constants.manifestly(() -> rules.values.prvalue(
                        rules.expressions.value(constraint, scope), new Site(scope, constraint.location())))));
        if (atom == null) return isSatisfiedInPart(constraint, scope);
        if (partial.invalidUses() != invalidUses) return false;
        // [temp.constr.atomic] Once substituted, an atom that is no constant bool is an error.
        try {
            if (!atom.type().isBool()) throw Problem.CONSTRAINT_NOT_BOOL.at(constraint.location(), atom.type());
            return Constants.isTrue(rules.constants.require(atom));
        } catch (IllFormed error) {
            rules.errors.report(error);
            return false;
        }
    }

    /** A concept-id is no atom, so it may be satisfied even though it cannot be substituted as a whole. */
    private boolean isSatisfiedInPart(ExpressionSyntax constraint, Scope scope) {
        if (!(constraint instanceof ExpressionSyntax.Id id
                && id.name() instanceof Name.Simple name
                && name.arguments() instanceof List<ArgumentSyntax> arguments)) return false;
        return Boolean.TRUE.equals(orNull(() -> rules.errors.substituting(
                rules.global,
                Location.NONE,
                () -> rules.names.resolve(name, scope, Filter.ANY).single(name) instanceof ConceptTemplate concept
                        && partial.isSatisfied(
                                concept, rules.packs.arguments(arguments, scope), new Site(scope, name.location())))));
    }

    /** [temp.names] The value of a concept-id. */
    public boolean isSatisfied(ConceptTemplate concept, List<WrittenArgument> written, Site site) {
        List<TemplateArgument> arguments = rules.templateArguments.convert(concept, written, site);
        Boolean known = concept.satisfied.get(arguments);
        if (known == null) {
            Scope bound = TemplateHeads.bind(concept.head(), rules.heads.grouped(concept, arguments));
            known = rules.errors.substituting(
                    concept, site.location(), () -> isSatisfied(concept.constraint.expression(), bound));
            concept.satisfied.put(arguments, known);
        }
        return known;
    }

    ConceptTemplate concept(Name.Simple name, Scope scope) {
        if (rules.names.resolve(name, scope, Filter.ANY).single(name) instanceof ConceptTemplate concept)
            return concept;
        throw Problem.EXPECTED.at(name.location(), "a concept", "'" + name.identifier() + "'");
    }

    /** [temp.param] The arguments of the concept-id that a type-constraint stands for. */
    List<WrittenArgument> constraintArguments(TemplateArgument subject, Name.Simple constraint, Scope scope) {
        List<WrittenArgument> arguments = new ArrayList<>(List.of(WrittenArgument.known(subject)));
        if (constraint.arguments() != null) arguments.addAll(rules.packs.arguments(constraint.arguments(), scope));
        return arguments;
    }

    private boolean satisfies(TemplateArgument subject, Name.Simple constraint, Scope scope) {
        ConceptTemplate concept = concept(constraint, scope);
        Site site = new Site(scope, constraint.location());
        List<WrittenArgument> arguments = orNull(() -> constraintArguments(subject, constraint, scope));
        if (arguments == null) return false;
        Boolean whole = orNull(() -> isSatisfied(concept, arguments, site));
        return whole != null ? whole : partial.isSatisfied(concept, arguments, site);
    }

    /** [dcl.type.auto.deduct] Checks the type-constraint of a placeholder against what was deduced for it. */
    public void checkPlaceholder(Specifiers specifiers, Type declared, Type deduced, Site site) {
        if (!(specifiers.type() instanceof TypeSpecifier.Placeholder placeholder) || placeholder.constraint() == null)
            return;
        Type replacement = rules.placeholders.replacement(declared, deduced);
        if (!satisfies(new TemplateArgument.OfType(replacement), placeholder.constraint(), site.scope())) {
            throw Problem.UNSATISFIED.at(
                    site.location(), placeholder.constraint().identifier() + "<" + replacement + ">");
        }
    }

    /** [expr.prim.req] */
    public boolean holds(ExpressionSyntax.Requires requires, Scope outer) {
        Supplier<Boolean> check = () -> rules.errors.substituting(rules.global, Location.NONE, () -> {
            Scope scope = outer.enter(Scope.Kind.PARAMETERS);
            for (Signatures.Parameter parameter : rules.signatures.declare(requires.parameters(), scope)) {
                if (parameter.variable().type().isVoid()
                        && parameter.syntax().declarator().name() != null) return false;
            }
            for (ExpressionSyntax.Requirement requirement : requires.requirements()) {
                if (!holds(requirement, scope)) return false;
            }
            return true;
        });
        return Boolean.TRUE.equals(orNull(check));
    }

    private boolean holds(ExpressionSyntax.Requirement requirement, Scope scope) {
        return switch (requirement) {
            case ExpressionSyntax.Nested nested ->
                isSatisfied(nested.constraint().expression(), scope);
            case ExpressionSyntax.ValidType type ->
                !rules.types.named(type.name(), scope).isDependent();
            case ExpressionSyntax.ValidExpression(var syntax, boolean isNoexcept, var constraint) -> {
                Expression expression = rules.expressions.value(syntax, scope);
                if (expression.isPrvalue() && expression.type().isClass()) {
                    // [basic.lval] No prvalue has an abstract type, though Clang lets one pass here.
                    if (!rules.options.clangHost())
                        rules.classes.requireInstantiable(expression.type(), syntax.location());
                    rules.values.materialize(expression, new Site(scope, syntax.location()));
                }
                yield !(isNoexcept && rules.exceptions.canThrow(expression))
                        && (constraint == null
                                || satisfies(
                                        new TemplateArgument.OfType(TypeElaborator.withCategory(expression)),
                                        constraint,
                                        scope));
            }
        };
    }
}
