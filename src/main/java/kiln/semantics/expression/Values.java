package kiln.semantics.expression;

import java.util.List;
import java.util.function.Predicate;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.source.Location;
import kiln.syntax.Fundamental;

/** [conv.general], [expr.context] The conversions that a context applies to its operand. */
public final class Values extends RuleSet {
    public Values(Rules rules) {
        super(rules);
    }

    public Expression materialize(Expression prvalue, Site site) {
        return materialize(prvalue, prvalue.type(), site);
    }

    /** [conv.rval] */
    public Expression materialize(Expression prvalue, Type type, Site site) {
        rules.classes.requireComplete(type, site.location());
        rules.specialMembers.useDestructor(type, site);
        return Trees.materialize(prvalue, type);
    }

    public Expression glvalue(Expression operand, Site site) {
        return operand.isPrvalue() ? materialize(operand, site) : operand;
    }

    /** The operand's value, which for a class means a copy. */
    public Expression prvalue(Expression operand, Site site) {
        return operand.type().isClass()
                ? (operand.isPrvalue()
                        ? operand
                        : rules.initialization.copy(new Operand.Value(operand), operand.type(), site))
                : Trees.decay(operand);
    }

    /** [expr.context] A discarded-value expression. */
    public Expression discard(Expression operand, Site site) {
        if (operand.isPrvalue())
            return operand.type().isClass() || operand.type().isArray() ? materialize(operand, site) : operand;
        boolean isRead = operand.type().isVolatile()
                && operand.type().isScalar()
                && !(operand instanceof Expression.Call)
                && !(operand instanceof Expression.Assign)
                && !(operand instanceof Expression.Update);
        return isRead ? Trees.decay(operand) : operand;
    }

    public Expression toBool(Expression operand, Site site) {
        return operand.type().isBool()
                ? Trees.decay(operand)
                : rules.initialization.direct(List.of(new Operand.Value(operand)), BuiltinType.BOOL, site);
    }

    /** A prvalue of integral or enumeration type, to which a class converts contextually. */
    public Expression toIntegral(Expression operand, boolean allowScoped, Site site) {
        Predicate<Type> accepts = allowScoped ? Type::isIntegralOrEnum : Type::isIntegralOrUnscopedEnum;
        Expression value = rules.userConversions.contextually(operand, accepts, site);
        if (!accepts.test(value.type())) throw Problem.NOT_INTEGRAL.at(site.location(), value.type());
        return Trees.decay(value);
    }

    /** [expr.call] The default argument promotions, for an argument that matches an ellipsis. */
    public Expression promoteArgument(Expression operand, Site site) {
        if (operand.type().isVoid()) throw Problem.INCOMPLETE.at(operand.location(), operand.type());
        if (operand.type().isClass()) return rules.context.isUnevaluated() ? operand : prvalue(operand, site);
        return operand.type().is(Fundamental.FLOAT)
                ? Arithmetic.convert(Trees.decay(operand), BuiltinType.DOUBLE)
                : operand.type().isIntegralOrUnscopedEnum() ? Arithmetic.promote(operand) : Trees.decay(operand);
    }

    /** [basic.lval] */
    public static void requireModifiable(Expression target, Location location) {
        if (!target.isLvalue()
                || target.type().isConst()
                || target.type().isArray()
                || target.type().isFunction()) throw Problem.NOT_ASSIGNABLE.at(location, target.type());
    }
}
