package kiln.semantics.overload;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.Function;
import kiln.model.entity.Specialized;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PointerType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.MemberAccess;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.PartialOrdering;
import kiln.semantics.template.Tournament;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [over.over] An overload set used as a value. */
public final class FunctionAddresses extends RuleSet {
    public FunctionAddresses(Rules rules) {
        super(rules);
    }

    /** The functions that the set holds without any deduction; null if a template would need some. */
    public @Nullable List<Function> withoutTarget(Operand.Overloads overloads) {
        List<Function> functions = new ArrayList<>();
        Site site = new Site(Scope.of(rules.global), overloads.location());
        for (Declared declared : overloads.found().declarations()) {
            Function function = member(declared, overloads, null, site);
            if (function == null && declared.entity() instanceof FunctionTemplate && overloads.explicit() == null)
                return null;
            if (function != null && !functions.contains(function)) functions.add(function);
        }
        return functions;
    }

    private @Nullable Function member(
            Declared declared, Operand.Overloads overloads, @Nullable FunctionType target, Site site) {
        if (declared.entity() instanceof FunctionTemplate template) {
            return target == null && overloads.explicit() == null
                    ? null
                    : rules.deduction.forType(template, overloads.explicit(), target, site);
        }
        return declared.entity() instanceof Function function
                        && overloads.explicit() == null
                        && rules.constraints.isSatisfied(function)
                ? function
                : null;
    }

    /** The function's complete type, with its result deduced and its exception specification. */
    public FunctionType fullType(Function function, Location location) {
        rules.bodies.deduceResult(function, location);
        return since(Standard.CXX17)
                ? function.type().withNoexcept(rules.exceptions.isNoexcept(function))
                : function.type();
    }

    /** The type of the expression once it denotes that function. */
    public Type typeOf(Function function, Operand.Overloads overloads) {
        FunctionType type = fullType(function, overloads.location());
        return function.hasThis()
                ? MemberPointerType.of(function.parent().type(), type)
                : overloads.addressTaken() ? type.pointer() : type;
    }

    /** The function, or its address, that a target type selects; null if none does. With no target there must be only one. */
    public @Nullable Expression select(Operand.Overloads overloads, @Nullable Type target, boolean use, Site site) {
        Type wanted = target == null ? null : target.nonReference().unqualified();
        Type called = wanted instanceof PointerType pointer
                ? pointer.target()
                : wanted instanceof MemberPointerType pointer ? pointer.member() : wanted;
        FunctionType signature = called instanceof FunctionType function ? function : null;
        Map<Function, Declared> matches = new LinkedHashMap<>();
        for (Declared declared : overloads.found().declarations()) {
            if (signature == null && declared.entity() instanceof FunctionTemplate && overloads.explicit() == null)
                return null;
            Function function = member(declared, overloads, signature, site);
            if (function == null
                    || (signature != null && !fits(function, signature, wanted instanceof MemberPointerType, site)))
                continue;
            matches.putIfAbsent(function, declared);
        }
        Function best = matches.isEmpty()
                ? null
                : signature == null && matches.size() > 1 && !haveOneType(matches.keySet())
                        ? null
                        : best(new ArrayList<>(matches.keySet()));
        if (best == null || (best.hasThis() && (!overloads.addressTaken() || !overloads.qualified()))) return null;
        if (use) {
            rules.access.check(
                    overloads.found().namingClass(),
                    requireNonNull(matches.get(best)),
                    best.hasThis() ? overloads.found().namingClass() : null,
                    site);
            rules.calls.use(best, site);
        }
        Location location = overloads.location();
        if (best.hasThis())
            return new Expression.Literal(new Constant.MemberPointer(best, 0), typeOf(best, overloads), location);
        Expression function = new Expression.FunctionUse(best, fullType(best, location), location);
        return MemberAccess.afterEvaluating(
                overloads.object(), overloads.addressTaken() ? Trees.addressOf(function) : function, location);
    }

    private static boolean haveOneType(Set<Function> functions) {
        return functions.stream().map(Function::type).distinct().count() == 1;
    }

    private boolean fits(Function function, FunctionType signature, boolean asMember, Site site) {
        if (function.hasThis() != asMember || !function.type().hasSameSignature(signature)) return false;
        FunctionType type = fullType(function, site.location());
        return type.result() == signature.result() && (type.isNoexcept() || !signature.isNoexcept());
    }

    /** Of functions with one type: the most constrained non-template, or else the most specialised template. */
    public @Nullable Function best(List<Function> functions) {
        return Tournament.winner(functions, (first, second) -> {
            if (first.specializes() instanceof Specialized left && second.specializes() instanceof Specialized right) {
                return rules.ordering.isMoreSpecialized(
                        (FunctionTemplate) left.template(),
                        false,
                        (FunctionTemplate) right.template(),
                        false,
                        PartialOrdering.WHOLE_TYPE);
            }
            if (first.specializes() != null || second.specializes() != null) return first.specializes() == null;
            return rules.subsumption.isMoreConstrained(first, second)
                    || (first.isMember() && second.isMember() && first.parent().derivesFrom(second.parent()));
        });
    }
}
