package kiln.evaluate;

import kiln.lower.body.Operators;
import kiln.lower.data.Shapes;
import kiln.lower.data.Statics;
import kiln.machine.Fault;
import kiln.machine.Integers;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.LanguageOptions;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates plain integer expressions straight from the tree, since nearly all that templates ask for are these. It
 * gives up on anything else and on any fault, which the machine then finds again and reports.
 */
final class Folder {
    private final Statics statics;
    private final LanguageOptions options;
    private boolean failed;

    private Folder(Statics statics, LanguageOptions options) {
        this.statics = statics;
        this.options = options;
    }

    static @Nullable Constant fold(Expression expression, Statics statics, LanguageOptions options) {
        if (!expression.isPrvalue()) return null;
        if (expression instanceof Expression.Literal(var value, var type, var _)
                && (type.isArithmetic() || type.isEnum() || type.isReflection())) return value;
        if (expression instanceof Expression.Load(Expression.VariableUse use, var type, var _) && type.isReflection())
            return use.variable().type().isReference() ? null : statics.valueOf(use.variable());
        Folder folder = new Folder(statics, options);
        try {
            long bits = folder.value(expression);
            return folder.failed ? null : new Constant.Integer(bits);
        } catch (Fault _) {
            return null;
        }
    }

    private long value(Expression expression) {
        Type type = expression.type();
        if (failed || !type.isIntegralOrEnum() || type.fundamental().size() > 8) return fail();
        if (expression instanceof Expression.Literal literal) return bits(literal.value());
        if (expression instanceof Expression.Load load)
            return type.isVolatile() || load.operand().type().isVolatile() ? fail() : value(load.operand());
        if (expression instanceof Expression.VariableUse use) return bits(statics.valueOf(use.variable()));
        if (expression instanceof Expression.Dereference(Expression.PointerOffset subscript, var _, var _, var _))
            return element(subscript);
        if (expression instanceof Expression.Convert convert) return convert(convert);
        if (expression instanceof Expression.Binary binary) return binary(binary);
        if (expression instanceof Expression.Logical logical) {
            long left = value(logical.left());
            return (left != 0) == logical.isAnd() ? value(logical.right()) : left;
        }
        if (expression instanceof Expression.Conditional conditional) {
            return value(value(conditional.condition()) != 0 ? conditional.whenTrue() : conditional.whenFalse());
        }
        if (expression instanceof Expression.Unary unary) {
            long operand = value(unary.operand());
            if (unary.operation() == Computation.NOT) return operand ^ 1;
            if (unary.operation() == Computation.COMPLEMENT)
                return Shapes.scalar(type).wrap(~operand);
            return Integers.apply(Operator.SUBTRACT, Shapes.scalar(type), 0, operand, 0);
        }
        return expression instanceof Expression.Zero ? 0 : fail();
    }

    /** A byte of a constant array is read where it is, since the array may be an embedded file that memory would copy. */
    private long element(Expression.PointerOffset subscript) {
        if (subscript.subtract()
                || !(subscript.pointer() instanceof Expression.Convert decay)
                || decay.kind() != Expression.ConversionKind.ARRAY_TO_POINTER
                || !(decay.operand() instanceof Expression.VariableUse use)
                || !(use.variable().type() instanceof ArrayType array)
                || !array.element().isIntegral()
                || array.element().fundamental().size() != 1
                || !(statics.valueOf(use.variable()) instanceof Constant.PackedArray packed)) return fail();
        long index = value(subscript.offset());
        if (failed || index < 0 || index >= array.length()) return fail();
        return index < packed.bytes().length ? Shapes.scalar(array.element()).wrap(packed.bytes()[(int) index]) : 0;
    }

    private long convert(Expression.Convert convert) {
        Type type = convert.type();
        if (convert.kind() == Expression.ConversionKind.NO_OPERATION) return value(convert.operand());
        boolean ranged = type.unqualified() instanceof EnumType target
                && !target.entity().hasFixedType();
        if (convert.kind() != Expression.ConversionKind.ARITHMETIC || ranged) return fail();
        long operand = value(convert.operand());
        return type.fundamental() == Fundamental.BOOL
                ? (operand != 0 ? 1 : 0)
                : Shapes.scalar(type).wrap(operand);
    }

    private long binary(Expression.Binary binary) {
        long left = value(binary.left());
        long right = value(binary.right());
        if (failed) return 0;
        Type type = binary.left().type();
        Relation relation = Operators.relation(binary.operation());
        if (relation != null) return relation.holds(Shapes.scalar(type), left, right) ? 1 : 0;
        return Integers.apply(
                Operators.operator(binary.operation(), type, options, false), Shapes.scalar(type), left, right, 0);
    }

    private long bits(@Nullable Constant constant) {
        return constant instanceof Constant.Integer(long bits) ? bits : fail();
    }

    private long fail() {
        failed = true;
        return 0;
    }
}
