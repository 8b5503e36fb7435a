package kiln.semantics.initialise;

import java.math.BigInteger;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.tree.Expression.ConversionKind;
import kiln.model.tree.Operands;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.numeric.SoftFloat;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Operand;
import kiln.source.Location;

/** [dcl.init.list] Narrowing conversions, which lists and converted constant expressions may not make. */
public final class Narrowing extends RuleSet {
    public Narrowing(Rules rules) {
        super(rules);
    }

    /** Returns the converted value, unless its last step, a conversion of the operand, narrows. */
    public Expression check(Expression converted, Operand operand) {
        Expression value = converted instanceof Expression.Materialize temporary ? temporary.value() : converted;
        if (since(Standard.CXX11)
                && isConversion(value)
                && !(operand instanceof Operand.Value(var source) && source == value)
                && !(operand instanceof Operand.Braced)) {
            check(((Expression.Convert) value).operand(), value.type(), operand.location());
        }
        return converted;
    }

    /** [expr.spaceship] */
    public void requireNone(Expression converted, Expression source) {
        rules.errors.substituting(rules.global, Location.NONE, () -> check(converted, new Operand.Value(source)));
    }

    private static boolean isConversion(Expression value) {
        return value instanceof Expression.Convert convert && convert.kind() == ConversionKind.ARITHMETIC;
    }

    /** [expr.const] */
    public void checkConvertedConstant(Expression converted, Operand operand) {
        Expression last =
                converted instanceof Expression.Convert convert && convert.kind() == ConversionKind.NO_OPERATION
                        ? convert.operand()
                        : converted;
        boolean convertsPointer = last instanceof Expression.ConvertClass
                || (last instanceof Expression.Convert convert && convert.kind() == ConversionKind.TO_VOID_POINTER);
        if (convertsPointer
                && !(operand instanceof Operand.Value(var source) && (source == last || source == converted)))
            throw Problem.CANNOT_CONVERT.at(
                    operand.location(), Operands.of(last).getFirst().type(), converted.type());
        if (isConversion(converted) && !(operand instanceof Operand.Value(var source) && source == converted)) {
            Type from = ((Expression.Convert) converted).operand().type();
            if (from.isFloating() != converted.type().isFloating() || from.isPointer())
                throw Problem.NARROWING.at(operand.location(), from, converted.type());
        }
        check(converted, operand);
    }

    private void check(Expression source, Type to, Location location) {
        Type from = source.type();
        if (!to.isArithmetic() || from.isNullptr() || from.isComplex() || isWidening(source, to)) return;
        boolean mayFit = from.isIntegralOrEnum() || (from.isFloating() && to.isFloating());
        Constant value = mayFit ? rules.constants.fold(source) : null;
        if (value != null && fits(value, from, to)) return;
        // GCC only warns when the value is not constant, unless the answer decides an overload.
        boolean tolerated = value == null
                && !rules.options.clangHost()
                && !rules.context.isSubstitution()
                && !rules.options.pedanticErrors()
                && !(from.isFloating() && rules.constants.fold(source) != null);
        if (tolerated || (rules.tokens.isInSystemHeader(location) && !rules.context.isSubstitution())) return;
        throw Problem.NARROWING.at(
                location, value != null && from.isIntegralOrEnum() ? value.toInteger(from) : from, to);
    }

    private static boolean isWidening(Expression source, Type to) {
        Type from = source.type();
        if (from.isFloating())
            return to.isFloating()
                    && to.fundamental().format().compareTo(from.fundamental().format()) >= 0;
        if (!from.isIntegralOrEnum() || to.isFloating()) return false;
        return Arithmetic.fits(Arithmetic.minimum(source), to) && Arithmetic.fits(Arithmetic.maximum(source), to);
    }

    public static boolean fits(Constant value, Type from, Type to) {
        if (value instanceof Constant.Floating(var floating))
            return to.isFloating()
                    && (!floating.isFinite()
                            || floating.convert(to.fundamental().format()).isFinite());
        BigInteger integer = value.toInteger(from);
        if (!to.isFloating()) return Arithmetic.fits(integer, to);
        SoftFloat converted = SoftFloat.fromInteger(integer, to.fundamental().format());
        return converted.isFinite() && converted.truncate().equals(integer);
    }
}
