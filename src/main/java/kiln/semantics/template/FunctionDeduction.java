package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Specialized;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.deduct] Finds the specialisation of a function template that a use calls for. Each method gives null if there is none. */
public final class FunctionDeduction extends RuleSet {
    public FunctionDeduction(Rules rules) {
        super(rules);
    }

    /** [temp.deduct.call] {@code convertible} tests an argument against a parameter whose type needs no deduction. */
    public @Nullable Function forCall(
            FunctionTemplate template,
            @Nullable List<WrittenArgument> written,
            List<Operand> arguments,
            BiPredicate<Integer, Type> convertible,
            Site site) {
        List<Type> declared = template.prototype().type().parameters();
        try {
            List<TemplateArgument> explicit = explicitArguments(template, written, site);
            Deducer deducer = new Deducer(rules, template.head(), site.location());
            deducer.specify(explicit);
            if (needsDeduction(template, explicit)) {
                List<Type> parameters = explicit.isEmpty() ? declared : parametersGiven(template, explicit, site);
                if (!new CallMatcher(rules, deducer, template.head().scope().templateDepth())
                        .match(parameters, arguments)) return null;
            }
            for (int index = 0;
                    index < Math.min(declared.size(), arguments.size())
                            && !(declared.get(index) instanceof DependentType.Expansion);
                    index++) {
                if (needsNoInstantiation(arguments.get(index), declared.get(index))
                        && !convertible.test(index, declared.get(index))) return null;
            }
            return finish(
                    template,
                    deducer,
                    () -> {
                        for (int index = 0;
                                index < Math.min(declared.size(), arguments.size())
                                        && !(declared.get(index) instanceof DependentType.Expansion);
                                index++) {
                            if (!declared.get(index).isDependent() && !convertible.test(index, declared.get(index)))
                                return false;
                        }
                        return true;
                    },
                    site);
        } catch (IllFormed _) {
            return null;
        }
    }

    /** As in GCC, a conversion that can instantiate nothing is tried before the constraints, which might otherwise depend on themselves. */
    private boolean needsNoInstantiation(Operand argument, Type parameter) {
        Type target = parameter.nonReference();
        return argument instanceof Operand.Value(var value)
                && value.type().isArithmetic()
                && target.isClass()
                && target.asClass().isComplete()
                && rules.properties.isAggregate(target);
    }

    private static boolean needsDeduction(FunctionTemplate template, List<TemplateArgument> explicit) {
        return explicit.size() < template.parameters().size()
                || template.parameters().getLast().isPack();
    }

    /** [temp.deduct.funcaddr], [temp.deduct.decl] With no target, the explicit and default arguments must suffice. */
    public @Nullable Function forType(
            FunctionTemplate template,
            @Nullable List<WrittenArgument> written,
            @Nullable FunctionType target,
            Site site) {
        return orNull(() -> {
            List<TemplateArgument> explicit = explicitArguments(template, written, site);
            Deducer deducer = new Deducer(rules, template.head(), site.location());
            deducer.specify(explicit);
            if (target != null && needsDeduction(template, explicit)) {
                FunctionType pattern =
                        explicit.isEmpty() ? template.prototype().type() : typeGiven(template, explicit, site);
                boolean resultMatches = PlaceholderType.within(pattern.result()) != null
                        || deducer.type(pattern.result(), target.result(), Deducer.Fit.EXACT);
                if (!resultMatches || !deducer.types(pattern.parameters(), target.parameters())) return null;
            }
            return finish(template, deducer, () -> true, site);
        });
    }

    /** [temp.deduct.conv] */
    public @Nullable Function forConversion(FunctionTemplate template, Type target, Site site) {
        Type parameter = template.prototype().type().result();
        Type argument = target.nonReference();
        if (!target.isReference()) {
            parameter = parameter.nonReference().decayed();
            argument = argument.unqualified();
        } else if (parameter.isReference()) {
            parameter = parameter.nonReference();
        } else {
            parameter = parameter.decayed();
            argument = argument.unqualified();
        }
        Type wanted = parameter;
        Type actual = argument;
        Deducer deducer = new Deducer(rules, template.head(), site.location());
        // The target may be more qualified than the result.
        boolean matches = deducer.tentatively(() -> deducer.type(wanted, actual, Deducer.Fit.EXACT))
                || deducer.type(wanted, actual, Deducer.Fit.CONVERTIBLE);
        return matches ? orNull(() -> finish(template, deducer, () -> true, site)) : null;
    }

    private List<TemplateArgument> explicitArguments(
            FunctionTemplate template, @Nullable List<WrittenArgument> written, Site site) {
        if (written == null) return List.of();
        List<TemplateArgument> converted = new ArrayList<>(written.size());
        for (int index = 0; index < written.size(); index++) {
            if (index == template.parameters().size())
                throw Problem.WRONG_TEMPLATE_ARGUMENT_COUNT.at(site.location(), "many", template);
            if (template.parameters().get(index).isPack()) {
                converted.add(new TemplateArgument.Pack(rules.templateArguments.pack(
                        template.head(), converted, written.subList(index, written.size()), site)));
                break;
            }
            converted.add(rules.templateArguments.convert(written.get(index), template.head(), converted, 0, site));
        }
        return converted;
    }

    /** The scope in which the explicit arguments are bound and the other parameters stand for themselves. */
    private Scope partlyBound(FunctionTemplate template, List<TemplateArgument> explicit) {
        Scope scope = template.head().scope().enterTemplateHead();
        for (int index = 0; index < template.parameters().size(); index++) {
            TemplateParameterSyntax parameter = template.parameters().get(index);
            TemplateArgument argument = rules.heads.self(parameter, scope.templateDepth() - 1, index);
            if (index < explicit.size()) {
                argument = parameter.isPack()
                        ? new TemplateArgument.Pack(TemplateArgument.flatten(List.of(explicit.get(index), argument)))
                        : explicit.get(index);
            }
            scope.bind(parameter, argument);
        }
        return scope;
    }

    private FunctionType typeGiven(FunctionTemplate template, List<TemplateArgument> explicit, Site site) {
        Function prototype = template.prototype();
        return rules.errors.substituting(
                template,
                site.location(),
                () -> rules.signatures.of(
                        prototype.declarations().getFirst().syntax(),
                        prototype,
                        template,
                        partlyBound(template, explicit)));
    }

    private List<Type> parametersGiven(FunctionTemplate template, List<TemplateArgument> explicit, Site site) {
        List<Type> types = template.partlySubstituted.get(explicit);
        if (types != null) return types;
        Declarator.FunctionPart part = template.prototype()
                .declarations()
                .getFirst()
                .syntax()
                .declarator()
                .function();
        types = part == null
                ? typeGiven(template, explicit, site).parameters()
                : rules.errors.substituting(
                        template,
                        site.location(),
                        () -> rules.signatures.parameterTypes(
                                part, partlyBound(template, explicit).enter(Scope.Kind.PARAMETERS, template)));
        template.partlySubstituted.put(explicit, types);
        return types;
    }

    /** A failure is remembered for a while, or overloads whose signatures call the earlier ones would take exponential time. */
    private @Nullable FunctionType signature(
            FunctionTemplate template, List<TemplateArgument> arguments, Written<Declaration.Simple> declaration) {
        if (template.failures.get(arguments) instanceof Integer period && period == rules.errors.period()) return null;
        try {
            return rules.signatures.of(declaration.syntax(), template.prototype(), template, declaration.scope());
        } catch (IllFormed error) {
            template.failures.put(arguments, rules.errors.period());
            throw error;
        }
    }

    private @Nullable Function finish(
            FunctionTemplate template, Deducer deducer, BooleanSupplier argumentsConvert, Site site) {
        return rules.errors.substituting(template, site.location(), () -> {
            List<TemplateArgument> arguments = deducer.finish(template, site);
            if (arguments == null) return null;
            Function known = template.instances.get(arguments);
            if (known != null) return known;
            Function prototype = template.prototype();
            Written<Declaration.Simple> declaration = new Written<>(
                    prototype.declarations().getFirst().syntax(), TemplateHeads.bind(template.head(), arguments));
            if (!rules.constraints.isSatisfied(template, declaration) || !argumentsConvert.getAsBoolean()) return null;
            FunctionType type = signature(template, arguments, declaration);
            if (type == null) return null;
            Function function = new Function(
                    prototype.name(), requireNonNull(prototype.owner()), Lazy.of(type), prototype.location());
            function.addTraitsOf(prototype);
            function.add(Function.Trait.INSTANTIATED);
            function.setAccess(template.access());
            function.setSpecializes(new Specialized(template, arguments));
            function.declarations().add(declaration);
            Function raced = template.instances.putIfAbsent(arguments, function);
            return raced == null ? function : raced;
        });
    }
}
