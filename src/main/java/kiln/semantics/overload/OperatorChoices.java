package kiln.semantics.overload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.syntax.Declaration;
import kiln.syntax.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what overload resolution chose for an operator. Templates, and above all expansion statements, apply the same operator
 * to the same types many times, and a library's {@code <<} or {@code ==} has dozens of candidates.
 */
public final class OperatorChoices extends RuleSet {
    private enum Peculiarity {
        NONE,
        NULL_POINTER_CONSTANT,
        STRING_LITERAL
    }

    private final Map<List<Object>, Optional<Candidate>> choices = new HashMap<>();

    public OperatorChoices(Rules rules) {
        super(rules);
    }

    /** A declaration may add a candidate, or change what a constraint says, unless it is of a plain object or class, or an assertion. */
    public void forgetFor(Declaration declaration) {
        boolean isPlain = declaration instanceof Declaration.StaticAssert
                || (declaration instanceof Declaration.TypeOnly type
                        && type.heads().isEmpty())
                || (declaration instanceof Declaration.Simple simple
                        && simple.heads().isEmpty()
                        && simple.declarator().function() == null
                        && !simple.declarator().identifier().startsWith("operator"));
        if (!isPlain && !choices.isEmpty()) choices.clear();
    }

    /** What {@code resolution} gives, which is null for the built-in operator. */
    public @Nullable Candidate choose(
            Operator operator, List<Operand> operands, Site site, Supplier<@Nullable Candidate> resolution) {
        List<Object> key =
                site.scope().isInstantiated() && !site.scope().isDependent() ? key(operator, operands, site) : null;
        Optional<Candidate> known = key == null ? null : choices.get(key);
        if (known != null) return known.orElse(null);
        Candidate chosen = resolution.get();
        if (key != null && areComplete(operands)) choices.put(key, Optional.ofNullable(chosen));
        return chosen;
    }

    /** The place stands for what unqualified lookup finds. Null if the choice may depend on more than the key holds. */
    private @Nullable List<Object> key(Operator operator, List<Operand> operands, Site site) {
        List<Object> key = new ArrayList<>(2 + 3 * operands.size());
        key.add(operator);
        key.add(site.location());
        for (Operand operand : operands) {
            if (!(operand instanceof Operand.Value(var value)) || Trees.isBitField(value)) return null;
            key.add(value.type());
            key.add(value.category());
            key.add(
                    value instanceof Expression.StaticObject
                            ? Peculiarity.STRING_LITERAL
                            : rules.standard.isNullPointerConstant(value)
                                    ? Peculiarity.NULL_POINTER_CONSTANT
                                    : Peculiarity.NONE);
        }
        return declaresOperators(site.scope()) ? null : key;
    }

    /** An operator that a block declares or brings in may differ between instantiations. */
    private static boolean declaresOperators(Scope start) {
        for (Scope scope = start; scope != null && scope.kind() != Scope.Kind.NAMESPACE; scope = scope.parent()) {
            if (!scope.isLocal()) continue;
            if (!scope.directives().isEmpty()) return true;
            for (String name : scope.names().names()) {
                if (name.startsWith("operator")) return true;
            }
        }
        return false;
    }

    private static boolean areComplete(List<Operand> operands) {
        for (Operand operand : operands) {
            Type type = ((Operand.Value) operand).expression().type();
            Type object = type.isPointer() ? type.pointee() : type;
            if (object.isClass() && !object.asClass().isComplete()) return false;
        }
        return true;
    }
}
