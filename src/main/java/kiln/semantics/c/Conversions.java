package kiln.semantics.c;

import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.tree.Expression.ConversionKind;
import kiln.model.tree.Operands;
import kiln.model.type.BuiltinType;
import kiln.model.type.Compatibility;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Trees;
import kiln.semantics.expression.UnaryOperators;
import org.jspecify.annotations.Nullable;

/** C17 6.3, 6.5.4, 6.5.16.1. Like GCC 12, which only warns, assignment converts between any pointers and integers. */
public final class Conversions extends RuleSet {
    Conversions(Rules rules) {
        super(rules);
    }

    /** The value of a comparison or a logical operator, which is an int. */
    static Expression asInt(Expression truth) {
        return Arithmetic.convert(truth, BuiltinType.INT);
    }

    /** C17 6.3.2.1: what an operand is wherever no lvalue is needed. */
    static Expression value(Expression operand) {
        return operand.type().isVoid() && !operand.isPrvalue()
                ? Trees.convert(ConversionKind.TO_VOID, operand, BuiltinType.VOID)
                : Trees.decay(operand);
    }

    public Expression asIfByAssignment(Expression operand, Type type, Site site) {
        if (type.isClass()) rules.classes.requireComplete(type, site.location());
        Expression result = convert(value(operand), type.unqualified());
        if (result == null && type.isClass() && type.asClass().is(ClassEntity.Trait.TRANSPARENT))
            result = toTransparentUnion(value(operand), type.unqualified());
        if (result == null) throw Problem.CANNOT_CONVERT.at(operand.location(), operand.type(), type);
        return result;
    }

    /** The members are all passed alike, so the first that can take the value will do. */
    private @Nullable Expression toTransparentUnion(Expression value, Type union) {
        for (Field member : union.asClass().fields()) {
            if (convert(value, member.type().unqualified()) instanceof Expression converted)
                return new Expression.InitializeUnion(member, converted, union, value.location());
        }
        return null;
    }

    /** Null if the cast is invalid. */
    public @Nullable Expression cast(Expression operand, Type type, Site site) {
        Type to = type.unqualified();
        if (to.isVoid()) return Trees.convert(ConversionKind.TO_VOID, rules.values.discard(operand, site), to);
        Expression value = value(operand);
        if (to.isClass() && to.asClass().isUnion() && value.type().unqualified() != to) {
            // GNU C casts a member's value to its union.
            for (Field member : to.asClass().fields()) {
                if (Compatibility.holds(member.type().unqualified(), value.type()))
                    return new Expression.InitializeUnion(member, value, to, site.location());
            }
        }
        // A cast to the same type still ends the computation in a wide bit-field's width.
        return value instanceof Expression.Binary && value.type() == to
                ? Trees.convert(ConversionKind.NO_OPERATION, value, to)
                : convert(value, to);
    }

    private @Nullable Expression convert(Expression value, Type to) {
        Type from = value.type().unqualified();
        if (from == to) return from.isVoid() ? null : value;
        if (!from.isScalar() || !to.isScalar()) return null;
        if (from.isVector() || to.isVector())
            return Sizes.sizeOf(from) == Sizes.sizeOf(to) ? Trees.convert(ConversionKind.REINTERPRET, value, to) : null;
        if (to.isBool()) return truth(value);
        if (to.isPointer()) return toPointer(value, to);
        if (!from.isPointer()) return Arithmetic.convert(value, to);
        if (!to.isIntegralOrEnum()) return null;
        Expression offset = offsetFromNull(value);
        return Arithmetic.convert(
                offset != null ? offset : Trees.convert(ConversionKind.REINTERPRET, value, BuiltinType.SIZE), to);
    }

    private static Expression truth(Expression value) {
        return value instanceof Expression.Convert widened
                        && widened.kind() == ConversionKind.ARITHMETIC
                        && widened.operand().type().isBool()
                ? widened.operand()
                : Arithmetic.convert(value, BuiltinType.BOOL);
    }

    private @Nullable Expression toPointer(Expression value, Type to) {
        if (isNull(value))
            return Trees.convert(ConversionKind.NULL_POINTER, ((Expression.Convert) value).operand(), to);
        if (value.type().isIntegralOrEnum()) {
            return isNullPointerConstant(value)
                    ? Trees.convert(ConversionKind.NULL_POINTER, Trees.size(0, value.location()), to)
                    : Trees.convert(ConversionKind.REINTERPRET, Arithmetic.convert(value, BuiltinType.SIZE), to);
        }
        if (!value.type().isPointer()) return null;
        Type source = value.type().pointee().unqualified();
        Type target = to.pointee().unqualified();
        if (Compatibility.holds(source, target)) return Trees.retype(value, to);
        ConversionKind kind = target.isVoid() && !source.isFunction()
                ? ConversionKind.TO_VOID_POINTER
                : source.isVoid() && !target.isFunction()
                        ? ConversionKind.FROM_VOID_POINTER
                        : ConversionKind.REINTERPRET;
        return Trees.convert(kind, value, to);
    }

    private static boolean isNull(Expression value) {
        return value instanceof Expression.Convert convert && convert.kind() == ConversionKind.NULL_POINTER;
    }

    /** C17 6.3.2.3 */
    boolean isNullPointerConstant(Expression value) {
        if (isNull(value)) return value.type().pointee() == BuiltinType.VOID;
        return !Operands.anyMatch(value, part -> !part.isPrvalue()) && rules.standard.isNullPointerConstant(value);
    }

    /** The compilers fold {@code (size_t) &((T*) 0)->member}, on which old definitions of offsetof rely. */
    private static @Nullable Expression offsetFromNull(Expression pointer) {
        Expression subobject = switch (pointer) {
            case Expression.AddressOf address -> address.operand();
            case Expression.Convert convert -> convert.operand();
            default -> Trees.dereference(pointer, pointer.location());
        };
        if (subobject.isPrvalue()) return subobject.type().isPointer() ? offsetFromNull(subobject) : null;
        Expression whole = subobject;
        while (true) {
            if (whole instanceof Expression.Member member) whole = member.object();
            else if (!(whole instanceof Expression.Dereference dereference)) return null;
            else if (isNull(dereference.pointer())) return UnaryOperators.offset(subobject);
            else if (dereference.pointer() instanceof Expression.PointerOffset step
                    && !step.subtract()
                    && step.pointer() instanceof Expression.Convert decay
                    && decay.kind() == ConversionKind.ARRAY_TO_POINTER) whole = decay.operand();
            else return null;
        }
    }
}
