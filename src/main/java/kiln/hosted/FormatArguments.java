package kiln.hosted;

import java.util.function.Predicate;
import kiln.lower.data.Shapes;
import kiln.lower.intrinsic.VariadicArguments;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.numeric.SoftFloat;
import kiln.syntax.Fundamental;

/** The arguments that a format's conversions take, each checked against the type that its conversion needs. */
final class FormatArguments {
    private final Call call;
    private final VariadicArguments arguments;
    private int next;

    FormatArguments(Call call, VariadicArguments arguments) {
        this.call = call;
        this.arguments = arguments;
        next = arguments.next();
    }

    /** Goes to the argument that a conversion such as {@code %2$d} names. */
    void select(Conversion conversion) {
        if (conversion.position() > 0) next = arguments.next() + conversion.position() - 1;
    }

    long integer(Conversion conversion, Type type) {
        Type promoted = type.fundamental().size() < Integer.BYTES ? BuiltinType.INT : type;
        Pointer argument =
                take(conversion, promoted, given -> isIntegerLike(given, promoted) || isLibrarysPrecision(given));
        return Shapes.scalar(type).wrap(call.load(argument, 0, Shapes.scalar(promoted)));
    }

    /** libstdc++ passes a {@code std::streamsize} for an asterisk, which the ABI lets through. */
    private boolean isLibrarysPrecision(Type given) {
        return given.is(Fundamental.LONG) && call.isFromLibrary();
    }

    /** Signedness, and the difference between long and long long, change nothing that a callee can see. */
    private static boolean isIntegerLike(Type given, Type wanted) {
        return given.isIntegralOrEnum()
                && given.fundamental().size() == wanted.fundamental().size();
    }

    SoftFloat floating(Conversion conversion, Type type) {
        return call.loadFloating(
                take(conversion, type, given -> given.unqualified() == type),
                type.fundamental().format());
    }

    /** The bits of a pointer of any type. */
    long address(Conversion conversion) {
        return call.load(
                take(conversion, BuiltinType.VOID.pointer(), given -> given.isPointer() || given.isNullptr()),
                0,
                Scalar.U64);
    }

    Pointer pointerTo(Conversion conversion, Type target) {
        Pointer argument =
                take(conversion, target.pointer(), given -> given.isPointer() && mayPointTo(given.pointee(), target));
        return call.loadPointer(argument, 0);
    }

    private static boolean mayPointTo(Type given, Type wanted) {
        if (given.isVoid()) return true;
        if (wanted.isIntegral()) return isIntegerLike(given.innermostElement(), wanted);
        return wanted.isPointer() ? given.isPointer() : given.unqualified() == wanted;
    }

    private Pointer take(Conversion conversion, Type wanted, Predicate<Type> fits) {
        if (next >= arguments.count())
            throw call.fault(Problem.FORMAT_ARGUMENT_MISSING, conversion, call.name(), wanted);
        Type given = arguments.type(next);
        if (!fits.test(given)) {
            throw call.fault(Problem.FORMAT_ARGUMENT_TYPE
                    .with(conversion, call.name(), wanted, given)
                    .note(arguments.location(next), "this is the argument"));
        }
        return arguments.address(next++);
    }
}
