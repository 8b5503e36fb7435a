package kiln.hosted;

import static kiln.hosted.Routine.action;
import static kiln.hosted.Routine.pure;

import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.numeric.FloatFormat;
import kiln.numeric.SoftFloat;
import org.jspecify.annotations.Nullable;

/** C 7.22, 7.8, 7.5 and 7.2: numeric conversions, integer arithmetic, {@code errno} and assertions. */
final class GeneralFunctions {
    private GeneralFunctions() {}

    static @Nullable Routine find(String name) {
        return switch (name) {
            case "atoi", "atol", "atoll" -> GeneralFunctions::uncheckedWhole;
            case "atof" ->
                call -> Numerals.real(Source.of(call.text(0)), FloatFormat.BINARY64)
                        .value();
            case "strtol", "strtoll", "strtoimax" -> call -> whole(call, call.text(0), true);
            case "strtoul", "strtoull", "strtoumax" -> call -> whole(call, call.text(0), false);
            case "wcstol", "wcstoll", "wcstoimax" -> call -> whole(call, call.wideText(0), true);
            case "wcstoul", "wcstoull", "wcstoumax" -> call -> whole(call, call.wideText(0), false);
            case "strtof", "strtod", "strtold" -> call -> real(call, call.text(0));
            case "wcstof", "wcstod", "wcstold" -> call -> real(call, call.wideText(0));
            case "abs", "labs", "llabs", "imaxabs" -> pure(GeneralFunctions::magnitude);
            case "ffs", "ffsl", "ffsll" ->
                pure(call -> call.integer(0) == 0 ? 0 : Long.numberOfTrailingZeros(call.integer(0)) + 1);
            case "ia32_addcarryx_u64" -> GeneralFunctions::addWithCarry;
            case "htons", "ntohs" -> pure(call -> Short.reverseBytes((short) call.integer(0)));
            case "htonl", "ntohl" -> pure(call -> Integer.reverseBytes((int) call.integer(0)));
            case "__errno_location" -> pure(Call::errnoAddress);
            case "strerror", "strerror_r" -> GeneralFunctions::describe;
            case "__assert_fail" ->
                action(call -> {
                    throw call.fault(Problem.ASSERTION, ": " + call.path(0));
                });
            case "__kiln_invalid" ->
                action(call -> {
                    throw call.fault(Problem.PRECONDITION, call.string(0), call.string(1));
                });
            case "__kiln_unsupported" ->
                action(call -> {
                    throw call.unsupported(call.string(0));
                });
            default -> null;
        };
    }

    /** C 7.22.1: unlike {@code strtol}, these are undefined for a number that their result cannot hold. */
    private static long uncheckedWhole(Call call) {
        Numerals.Whole number = Numerals.whole(Source.of(call.text(0)), 10, true);
        if (number.isOutOfRange() || Shapes.scalar(call.resultType()).wrap(number.value()) != number.value()) {
            throw call.fault(Problem.NUMBER_OUT_OF_RANGE, call.name(), call.resultType());
        }
        return number.value();
    }

    private static long whole(Call call, Characters text, boolean isSigned) {
        int base = (int) call.integer(2);
        if (base < 0 || base == 1 || base > Character.MAX_RADIX) {
            call.setErrno(Errno.EINVAL);
            return 0;
        }
        Numerals.Whole number = Numerals.whole(Source.of(text), base, isSigned);
        conclude(call, text.pointer(number.end()), number.isOutOfRange());
        return number.value();
    }

    private static SoftFloat real(Call call, Characters text) {
        Numerals.Real number =
                Numerals.real(Source.of(text), call.resultType().fundamental().format());
        conclude(call, text.pointer(number.end()), number.isOutOfRange());
        return number.value();
    }

    private static void conclude(Call call, Pointer end, boolean isOutOfRange) {
        if (isOutOfRange) call.setErrno(Errno.ERANGE);
        if (!call.pointer(1).isNull()) call.storePointer(call.pointer(1), 0, end);
    }

    private static long magnitude(Call call) {
        long value = call.integer(0);
        Scalar type = Shapes.scalar(call.resultType());
        if (value < 0 && type.wrap(-value) < 0)
            throw call.fault(Problem.OVERFLOW, 0, "-", value, type.size() * Byte.SIZE);
        return Math.abs(value);
    }

    /** The one instruction that portable libraries, such as fmt, use whenever the compiler says that it has it. */
    private static boolean addWithCarry(Call call) {
        long partial = call.integer(1) + call.integer(2);
        long sum = partial + (call.integer(0) == 0 ? 0 : 1);
        call.store(call.pointer(3), 0, Scalar.U64, sum);
        return Long.compareUnsigned(partial, call.integer(1)) < 0 || Long.compareUnsigned(sum, partial) < 0;
    }

    /** GNU's {@code strerror_r} gives a pointer, and POSIX's fills the buffer. */
    private static Object describe(Call call) {
        String message = Errno.describe((int) call.integer(0));
        if (call.resultType().isPointer()) return call.staticText(message);
        if (call.integer(2) <= message.length()) return Errno.ERANGE.number;
        call.text(1).write(0, message + '\0');
        return 0;
    }
}
