package kiln.lower.body;

import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.SoftFloats;
import kiln.lower.intrinsic.WideIntegers;
import kiln.machine.Operator;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.model.tree.Computation;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.EnumType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Fundamental;

/** Lowers the built-in operators and arithmetic conversions on scalars that are in registers. */
public final class Arithmetic extends Part {
    Arithmetic(Frame frame) {
        super(frame);
    }

    public static boolean isEquality(Computation computation) {
        return computation == Computation.EQUAL || computation == Computation.NOT_EQUAL;
    }

    /** Whether the type is one that the JVM lacks, so that intrinsics work on it. */
    private static boolean isSoft(Type type) {
        Scalar scalar = Shapes.scalar(type);
        return scalar == Scalar.WIDE || (type.isFloating() && !scalar.isFloating());
    }

    /** A comparison or an arithmetic operator; {@code rightType} differs from {@code type} only in a shift. */
    public int binary(Computation computation, Type type, int left, int right, Type rightType, Location location) {
        Relation relation = Operators.relation(computation);
        if (relation != null) return compare(relation, type, left, right, location);
        Scalar scalar = Shapes.scalar(type);
        Operator operator = Operators.operator(computation, type, unit.options, unit.isLibrary(location));
        boolean shifts = computation == Computation.SHIFT_LEFT || computation == Computation.SHIFT_RIGHT;
        int operand = shifts ? count(right, rightType, location) : right;
        if (computation == Computation.SHIFT_LEFT
                && scalar.isSigned()
                && scalar.size() >= 4
                && !unit.options.wrapv()
                && unit.isC(location)
                && !unit.isLibrary(location)) return shiftInC(scalar, left, operand, location);
        boolean wraps = unit.options.wrapv() && operator.ordinal() <= Operator.MULTIPLY.ordinal();
        if (isSoft(type)) {
            Intrinsic intrinsic = type.isFloating()
                    ? SoftFloats.binary(operator, type.fundamental().format())
                    : WideIntegers.binary(operator, type.fundamental().isSigned() && !wraps);
            return code.invoke(intrinsic, RegisterKind.of(scalar), location, left, operand);
        }
        if (scalar.size() >= 4 && !(wraps && scalar.isSigned()))
            return code.binary(operator, scalar, left, operand, location);
        Scalar wider = wraps ? Scalar.U64 : Scalar.I64;
        return resize(code.binary(operator, wider, left, operand, location), wider, scalar);
    }

    /** C17 6.5.7p4: a signed value must not be negative, and its product must fit. */
    private int shiftInC(Scalar type, int value, int count, Location location) {
        int result = code.binary(Operator.SHIFT_LEFT, type, value, count, location);
        int kept = code.binary(Operator.SUBTRACT, Scalar.U64, code.integer(type.size() * 8L - 1), count, location);
        Intrinsic.Pure fail = (machine, site) -> {
            long[] words = machine.words;
            throw Problem.SHIFT_LOSES_VALUE.at(
                    site,
                    words[0],
                    words[1],
                    words[0] < 0
                            ? "shifts a negative value"
                            : "overflows a signed " + type.size() * 8 + "-bit integer");
        };
        code.when(code.binary(Operator.SHIFT_RIGHT, Scalar.U64, value, kept, location), () -> {
            code.invoke(fail, null, location, value, count);
            code.fail(Problem.UNREACHABLE.with(), location);
        });
        return result;
    }

    public int compare(Relation relation, Type type, int left, int right, Location location) {
        Scalar scalar = Shapes.scalar(type);
        if (relation.isEquality()) {
            checkNotWeak(left, type, location);
            checkNotWeak(right, type, location);
        }
        if (scalar == Scalar.POINTER) {
            return code.compute(new Operation.ComparePointers(relation), RegisterKind.INTEGER, location, left, right);
        }
        if (type.isPointer() && !relation.isEquality() && !isProgram()) {
            code.when(
                    code.compare(Relation.NOT_EQUAL, scalar, left, right),
                    () -> code.fail(Problem.UNRELATED_ORDER.with(), location));
        }
        if (type.unqualified() instanceof MemberPointerType pointer
                && !pointer.member().isFunction()) {
            Intrinsic representative = unit.memberPointers.representative();
            return code.compare(
                    relation,
                    scalar,
                    code.invoke(representative, RegisterKind.INTEGER, location, left),
                    code.invoke(representative, RegisterKind.INTEGER, location, right));
        }
        if (!isSoft(type)) return code.compare(relation, scalar, left, right);
        Intrinsic intrinsic = type.isFloating()
                ? SoftFloats.compare(relation, type.fundamental().format())
                : WideIntegers.compare(relation, type.fundamental().isSigned());
        return code.invoke(intrinsic, RegisterKind.INTEGER, location, left, right);
    }

    /** Only a unit that takes the address of a weak symbol pays for this. */
    private void checkNotWeak(int pointer, Type type, Location location) {
        if (isProgram() || !type.isPointer()) return;
        if (type.pointee().isFunction() && unit.functions.hasWeak())
            code.invoke(unit.functions::checkNotWeak, null, location, pointer);
        if (!type.pointee().isFunction() && unit.statics.hasWeak())
            code.invoke(unit.statics::checkNotWeak, null, location, pointer);
    }

    public int unary(Computation computation, Type type, int operand, Location location) {
        if (computation == Computation.NOT) return not(operand);
        RegisterKind kind = Shapes.kind(type);
        if (computation == Computation.COMPLEMENT) {
            int ones = code.pure(
                    new Operation.Number(Shapes.scalar(type).wrap(-1), kind == RegisterKind.WIDE ? -1 : 0), kind);
            return binary(Computation.XOR, type, operand, ones, type, location);
        }
        if (!type.isFloating()) return binary(Computation.SUBTRACT, type, code.zero(kind), operand, type, location);
        return isSoft(type)
                ? code.invoke(SoftFloats.negate(type.fundamental().format()), kind, location, operand)
                : code.pure(new Operation.Negate(Shapes.scalar(type)), kind, operand);
    }

    public int not(int condition) {
        return code.compare(Relation.EQUAL, Scalar.I32, condition, code.integer(0));
    }

    /** [conv.bool] */
    public int toBool(int value, Type type, Location location) {
        RegisterKind kind = Shapes.kind(type);
        if (kind == RegisterKind.POINTER) {
            checkNotWeak(value, type, location);
            return code.pure(new Operation.IsNotNull(), RegisterKind.INTEGER, value);
        }
        return type.isBool() ? value : compare(Relation.NOT_EQUAL, type, value, code.zero(kind), location);
    }

    /** A conversion between arithmetic or enumeration types, or from any scalar to bool. */
    public int convert(int value, Type from, Type to, Location location) {
        if (from.unqualified() == to.unqualified()) return value;
        if (to.fundamental() == Fundamental.BOOL) return toBool(value, from, location);
        if (to.unqualified() instanceof EnumType target
                && !target.entity().hasFixedType()
                && !unit.isLibrary(location)) {
            Type wide = BuiltinType.of(Fundamental.INT128);
            code.invoke(
                    WideIntegers.checkEnumeration(target.entity()),
                    null,
                    location,
                    convert(value, from, wide, location));
        }
        Scalar source = Shapes.scalar(from);
        Scalar target = Shapes.scalar(to);
        if (isSoft(from) || isSoft(to)) {
            Intrinsic intrinsic = from.isFloating() || to.isFloating()
                    ? SoftFloats.convert(from.fundamental(), to.fundamental())
                    : WideIntegers.convert(source, target);
            return from.fundamental() == to.fundamental()
                    ? value
                    : code.invoke(intrinsic, RegisterKind.of(target), location, value);
        }
        if (source == target || !(source.isFloating() || target.isFloating())) return resize(value, source, target);
        return code.compute(new Operation.Convert(source, target), RegisterKind.of(target), location, value);
    }

    /** [conv.integral] Registers hold integers extended, so a conversion that keeps every value needs no code. */
    int resize(int value, Scalar from, Scalar to) {
        boolean keepsBits =
                from == to || to.size() == 8 || (from.size() < to.size() && (to.isSigned() || !from.isSigned()));
        return keepsBits ? value : code.pure(new Operation.Convert(from, to), RegisterKind.INTEGER, value);
    }

    /** An index or count as at most 64 bits; a wider value that does not fit becomes one that is still too large. */
    int count(int value, Type type, Location location) {
        if (Shapes.scalar(type) != Scalar.WIDE) return value;
        return code.invoke(WideIntegers.saturate(), RegisterKind.INTEGER, location, value);
    }

    /** [expr.add] */
    public int advance(int pointer, Type element, int offset, Type offsetType, boolean backwards, Location location) {
        if (!element.isObject() && !(isProgram() && element.isVoid())) {
            forbid("arithmetic on a pointer to '" + element + "'", location);
            return pointer;
        }
        if (ArrayType.hasVariableLength(element))
            return new VariableLengths(frame)
                    .advance(pointer, element, count(offset, offsetType, location), backwards, location);
        int stride = shapes.of(element).size();
        var advance = new Operation.Advance(backwards ? -stride : stride, Shapes.scalar(offsetType) == Scalar.U64);
        return stride == 0
                ? pointer
                : code.compute(advance, RegisterKind.POINTER, location, pointer, count(offset, offsetType, location));
    }

    /** [class.bit] The value that a bit-field of the given width keeps. */
    public int truncate(int value, Type type, int width) {
        Fundamental kind = type.fundamental();
        if (width >= kind.size() * 8 || kind == Fundamental.BOOL) return value;
        if (kind.size() > 8)
            return code.invoke(WideIntegers.truncate(width, kind.isSigned()), RegisterKind.WIDE, Location.NONE, value);
        if (!kind.isSigned())
            return code.binary(Operator.AND, Scalar.U64, value, code.integer((1L << width) - 1), Location.NONE);
        int spare = code.integer(64 - width);
        int raised = code.binary(Operator.SHIFT_LEFT, Scalar.I64, value, spare, Location.NONE);
        return code.binary(Operator.SHIFT_RIGHT, Scalar.I64, raised, spare, Location.NONE);
    }
}
