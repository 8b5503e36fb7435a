package kiln.semantics.expression;

import java.math.BigInteger;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Field;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.type.TypeTransforms;
import kiln.source.Location;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/** [conv.prom], [expr.arith.conv] The ranges of integral types, and the promotions and conversions among arithmetic ones. */
public final class Arithmetic {
    private static final List<BuiltinType> PROMOTED = List.of(
            BuiltinType.INT,
            BuiltinType.UNSIGNED_INT,
            BuiltinType.PTRDIFF,
            BuiltinType.SIZE,
            BuiltinType.of(Fundamental.INT128),
            BuiltinType.of(Fundamental.UNSIGNED_INT128));

    private Arithmetic() {}

    private static int valueBits(Fundamental kind) {
        return kind == Fundamental.BOOL ? 1 : kind.size() * 8 - (kind.isSigned() ? 1 : 0);
    }

    public static boolean fits(BigInteger value, Type type) {
        return (value.signum() >= 0 || type.fundamental().isSigned())
                && value.bitLength() <= valueBits(type.fundamental());
    }

    /** The bit-field whose width limits an operand. To the compilers, a choice between bit-fields has its declared type. */
    private static @Nullable Field narrowField(Expression expression) {
        Expression operand = expression instanceof Expression.Load load ? load.operand() : expression;
        if (operand instanceof Expression.Update update && update.postfix()) return narrowField(update.target());
        if (operand instanceof Expression.Comma comma) return narrowField(comma.second());
        return operand instanceof Expression.Conditional ? null : Trees.bitField(operand);
    }

    /** The greatest value that an integral expression can have, given its type or its width. */
    public static BigInteger maximum(Expression expression) {
        if (expression.type().unqualified() instanceof EnumType type
                && !type.entity().hasFixedType()) return type.entity().maximum();
        Fundamental kind = expression.type().fundamental();
        Field field = narrowField(expression);
        int bits = field == null
                ? valueBits(kind)
                : Math.min(valueBits(kind), field.bitWidth() - (kind.isSigned() ? 1 : 0));
        return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    }

    public static BigInteger minimum(Expression expression) {
        if (expression.type().unqualified() instanceof EnumType type
                && !type.entity().hasFixedType()) return type.entity().minimum();
        return expression.type().fundamental().isSigned() ? maximum(expression).not() : BigInteger.ZERO;
    }

    public static Type promoted(Expression expression) {
        Field field = narrowField(expression);
        if (field == null
                || field.bitWidth() > Integer.SIZE
                || (expression.type().isEnum() && !field.parent().is(ClassEntity.Trait.FROM_C)))
            return promoted(expression.type());
        return field.bitWidth() < Integer.SIZE
                        || expression.type().fundamental().isSigned()
                ? BuiltinType.INT
                : BuiltinType.UNSIGNED_INT;
    }

    public static Type promoted(Type qualified) {
        Type type = qualified.unqualified();
        if (type instanceof EnumType enumeration) {
            EnumEntity entity = enumeration.entity();
            if (entity.hasFixedType()) return entity.isScoped() ? type : promoted(entity.underlying());
            for (BuiltinType candidate : PROMOTED) {
                if (fits(entity.minimum(), candidate) && fits(entity.maximum(), candidate)) return candidate;
            }
        }
        if (!type.isIntegral()) return type;
        Fundamental kind = type.fundamental();
        return kind == Fundamental.CHAR32
                ? BuiltinType.UNSIGNED_INT
                : kind.size() < Integer.BYTES || kind == Fundamental.WCHAR ? BuiltinType.INT : type;
    }

    public static Expression promote(Expression operand) {
        return convert(Trees.decay(operand), promoted(operand));
    }

    /** [expr.arith.conv] For promoted types. */
    public static Type common(Type first, Type second) {
        if (first == second) return first;
        if (first.isComplex() || second.isComplex()) return ComplexType.of(common(realOf(first), realOf(second)));
        Fundamental one = first.fundamental();
        Fundamental other = second.fundamental();
        Type higher = one.rank() >= other.rank() ? first : second;
        if (higher.isFloating() || one.isSigned() == other.isSigned()) return higher;
        Type signed = one.isSigned() ? first : second;
        Type unsigned = one.isSigned() ? second : first;
        if (unsigned.fundamental().rank() >= signed.fundamental().rank()) return unsigned;
        return signed.fundamental().size() > unsigned.fundamental().size()
                ? signed
                : TypeTransforms.withSign(signed, false);
    }

    private static Type realOf(Type type) {
        return type instanceof ComplexType complex ? complex.element() : type;
    }

    /** Converts a prvalue. A literal that keeps its value stays a literal, so that it needs no evaluation. */
    public static Expression convert(Expression prvalue, Type type) {
        if (prvalue.type() == type) return prvalue;
        if (prvalue instanceof Expression.Literal(Constant.Integer value, Type from, Location location)
                && type.isIntegral()
                && from.isIntegralOrEnum()
                && value.bits() >= 0
                && Long.SIZE - Long.numberOfLeadingZeros(value.bits()) <= valueBits(type.fundamental())) {
            return new Expression.Literal(Trees.integerConstant(value.bits(), type), type, location);
        }
        return Trees.convert(Expression.ConversionKind.ARITHMETIC, prvalue, type);
    }
}
