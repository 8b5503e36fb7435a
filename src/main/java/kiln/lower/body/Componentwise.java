package kiln.lower.body;

import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.ComplexInfinity;
import kiln.lower.intrinsic.ComplexPart;
import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/** Lowers arithmetic on complex numbers and vectors, with one register for each part. */
public final class Componentwise extends Part {
    Componentwise(Frame frame) {
        super(frame);
    }

    /** Initialises a complex number or vector from an operator or an arithmetic conversion. */
    public void initialise(Place target, Expression expression) {
        int[] parts = parts(expression);
        Type element = Shapes.element(expression.type());
        for (int i = 0; i < parts.length; i++)
            frame.accesses.initialise(part(target, element, i), element, parts[i], expression.location());
    }

    /** The parts of a prvalue; a scalar has one. */
    public int[] parts(Expression expression) {
        Type type = expression.type();
        Location location = expression.location();
        if (!Shapes.isAggregate(type)) return new int[] {frame.values.of(expression)};
        if (expression instanceof Expression.Binary binary) {
            int[] left = operand(binary.left());
            return combine(
                    binary.operation(),
                    binary.left().type(),
                    left,
                    operand(binary.right()),
                    binary.right().type(),
                    type,
                    location);
        }
        if (expression instanceof Expression.Unary unary) return unary(unary);
        if (expression instanceof Expression.Convert convert
                && convert.kind() == Expression.ConversionKind.ARITHMETIC) {
            return convert(parts(convert.operand()), convert.operand().type(), type, location);
        }
        Place object = expression instanceof Expression.Load load
                ? frame.places.of(load.operand())
                : frame.locals.temporary(type, expression);
        return load(object, type, location);
    }

    /** C17 G.5: in a program, a real operand has no imaginary part that could meet an infinity, or change the sign of a zero. */
    private int[] operand(Expression expression) {
        int[] parts = parts(expression);
        boolean isReal = isProgram()
                && expression.type().isComplex()
                && expression instanceof Expression.Convert convert
                && convert.operand().type().isArithmetic()
                && !convert.operand().type().isComplex();
        return isReal ? new int[] {parts[0]} : parts;
    }

    private int[] unary(Expression.Unary unary) {
        int[] parts = parts(unary.operand());
        boolean conjugates = unary.type().isComplex() && unary.operation() == Computation.COMPLEMENT;
        Computation each = conjugates ? Computation.NEGATE : unary.operation();
        for (int i = conjugates ? 1 : 0; i < parts.length; i++) {
            parts[i] = frame.arithmetic.unary(each, Shapes.element(unary.type()), parts[i], unary.location());
        }
        return parts;
    }

    /** A conversion where either type, or both, is complex or a vector. */
    int[] convert(int[] parts, Type from, Type to, Location location) {
        Type source = elementOrSelf(from);
        if (to.isBool()) {
            int real = frame.arithmetic.toBool(parts[0], source, location);
            return new int[] {
                code.binary(
                        Operator.OR, Scalar.I32, real, frame.arithmetic.toBool(parts[1], source, location), location)
            };
        }
        Type target = elementOrSelf(to);
        int[] result = new int[length(to)];
        for (int i = 0; i < result.length; i++) {
            if (i < parts.length) result[i] = frame.arithmetic.convert(parts[i], source, target, location);
            else result[i] = to.isVector() ? result[0] : code.zero(Shapes.kind(target));
        }
        return result;
    }

    /** {@code ==} or {@code !=} on complex numbers. */
    int equality(Expression.Binary binary) {
        Type type = binary.left().type();
        int[] left = parts(binary.left());
        int[] each = combine(binary.operation(), type, left, parts(binary.right()), type, type, binary.location());
        Operator join = binary.operation() == Computation.EQUAL ? Operator.AND : Operator.OR;
        return code.binary(join, Scalar.I32, each[0], each[1], binary.location());
    }

    Place update(Expression.Update update) {
        Location location = update.location();
        Type type = update.target().type();
        Type common = update.computationType();
        int[] operand = operand(update.operand());
        Place target = frame.places.of(update.target());
        int[] old = convert(load(target, type, location), type, common, location);
        int[] computed = combine(
                update.operation(), common, old, operand, update.operand().type(), common, location);
        int[] result = convert(computed, common, type, location);
        Type element = elementOrSelf(type);
        for (int i = 0; i < result.length; i++)
            frame.accesses.assign(part(target, element, i), element, result[i], location);
        return target;
    }

    private int[] combine(
            Computation operation,
            Type type,
            int[] left,
            int[] right,
            Type rightType,
            Type resultType,
            Location location) {
        if (type.isComplex() && (left.length == 1 || right.length == 1))
            return withReal(operation, type, left, right, location);
        if (type.isComplex() && (operation == Computation.MULTIPLY || operation == Computation.DIVIDE)) {
            return product(operation == Computation.DIVIDE, type, left, right, location);
        }
        int[] result = new int[left.length];
        for (int i = 0; i < result.length; i++) {
            int other = right[Math.min(i, right.length - 1)];
            result[i] = frame.arithmetic.binary(
                    operation, Shapes.element(type), left[i], other, elementOrSelf(rightType), location);
            if (type.isVector() && Operators.relation(operation) != null) {
                result[i] = frame.arithmetic.unary(Computation.NEGATE, Shapes.element(resultType), result[i], location);
            }
        }
        return result;
    }

    private int[] withReal(Computation operation, Type type, int[] left, int[] right, Location location) {
        Type element = Shapes.element(type);
        int zero = code.zero(Shapes.kind(element));
        if (operation == Computation.DIVIDE && right.length == 2)
            return product(true, type, new int[] {left[0], zero}, right, location);
        int real = frame.arithmetic.binary(operation, element, left[0], right[0], element, location);
        if (left.length == right.length) return new int[] {real, zero};
        int imaginary = switch (operation) {
            case ADD -> left.length == 2 ? left[1] : right[1];
            case SUBTRACT ->
                left.length == 2 ? left[1] : frame.arithmetic.unary(Computation.NEGATE, element, right[1], location);
            default ->
                frame.arithmetic.binary(
                        operation, element, left[left.length - 1], right[right.length - 1], element, location);
        };
        return new int[] {real, imaginary};
    }

    private int[] product(boolean divides, Type type, int[] x, int[] y, Location location) {
        Type element = Shapes.element(type);
        Computation realSign = divides ? Computation.ADD : Computation.SUBTRACT;
        Computation imaginarySign = divides ? Computation.SUBTRACT : Computation.ADD;
        int[] parts = {
            productPart(divides, realSign, element, location, x[0], y[0], x[1], y[1]),
            productPart(divides, imaginarySign, element, location, x[1], y[0], x[0], y[1])
        };
        if (!isProgram() || !element.isFloating()) return parts;
        int[] result = {code.copy(parts[0]), code.copy(parts[1])};
        code.when(
                isNaN(parts[0], element, location),
                () -> code.when(isNaN(parts[1], element, location), () -> {
                    for (int i = 0; i < result.length; i++) {
                        var recovery = new ComplexInfinity(element.fundamental().format(), divides, i == 1);
                        code.move(
                                result[i],
                                code.invoke(recovery, Shapes.kind(element), location, x[0], x[1], y[0], y[1]));
                    }
                }));
        return result;
    }

    private int isNaN(int value, Type type, Location location) {
        return frame.arithmetic.compare(Relation.NOT_EQUAL, type, value, value, location);
    }

    /** A compiled program rounds each step of a product, unlike the compiler. */
    private int productPart(boolean divides, Computation sign, Type type, Location location, int... factors) {
        if (type.isFloating() && (divides || !isProgram())) {
            Operator operator = sign == Computation.ADD ? Operator.ADD : Operator.SUBTRACT;
            return code.invoke(
                    new ComplexPart(type.fundamental().format(), operator, divides),
                    Shapes.kind(type),
                    location,
                    factors);
        }
        int sum = sumOfProducts(sign, type, location, factors);
        if (!divides) return sum;
        int norm = sumOfProducts(Computation.ADD, type, location, factors[1], factors[1], factors[3], factors[3]);
        return frame.arithmetic.binary(Computation.DIVIDE, type, sum, norm, type, location);
    }

    private int sumOfProducts(Computation sign, Type type, Location location, int... factors) {
        int first = frame.arithmetic.binary(Computation.MULTIPLY, type, factors[0], factors[1], type, location);
        int second = frame.arithmetic.binary(Computation.MULTIPLY, type, factors[2], factors[3], type, location);
        return frame.arithmetic.binary(sign, type, first, second, type, location);
    }

    private int[] load(Place object, Type type, Location location) {
        Type element = elementOrSelf(type);
        int[] parts = new int[length(type)];
        for (int i = 0; i < parts.length; i++)
            parts[i] = frame.accesses.load(part(object, element, i), element, location);
        return parts;
    }

    private Place part(Place object, Type element, int index) {
        int size = shapes.of(element).size();
        return object.step(index * size, size);
    }

    private int length(Type type) {
        return shapes.of(type) instanceof Shape.Array array ? array.length() : 1;
    }

    private static Type elementOrSelf(Type type) {
        return Shapes.isAggregate(type) ? Shapes.element(type) : type;
    }
}
