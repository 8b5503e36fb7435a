package kiln.lower.intrinsic;

import java.util.function.BiPredicate;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.machine.program.Bytes;
import kiln.model.type.Type;
import kiln.source.Location;

/** C 7.16: the {@code va_list} that a pointer designates. It holds the number of the next argument, and points to them all. */
public record ArgumentList(Machine machine, Pointer list, int site) {
    private static final int NEXT = 0;
    private static final int ARGUMENTS = 8;
    private static final int SIZE = 24;

    // In place of an argument's number.
    private static final int ENDED = -1;
    private static final int CONSUMED = -2;

    private Bytes bytes() {
        return machine.programMemory().bytes;
    }

    public void start(VariadicArguments arguments) {
        bytes().fill(list, 0, SIZE, site);
        bytes().storePointer(list, ARGUMENTS, arguments.object(), site);
        setNext(arguments.next());
    }

    public void end() {
        if (next() == ENDED) throw Problem.ARGUMENT_LIST.at(site, "after va_end");
        setNext(ENDED);
    }

    /** Nothing is asked of a list whose storage has gone, or has been reused. */
    public void checkEnded(Location start) {
        if (!machine.blocks.isLive(list.id()) || !machine.isReadable(list.id(), list.address()) || next() == ENDED)
            return;
        throw Problem.ARGUMENT_LIST_OPEN
                .with()
                .note(start, "it was started here")
                .at(site);
    }

    private int next() {
        return (int) bytes().load(list, NEXT, Scalar.I32, site);
    }

    private void setNext(int next) {
        bytes().store(list, NEXT, Scalar.I32, next, site);
    }

    public VariadicArguments remaining() {
        int next = next();
        if (next < 0)
            throw Problem.ARGUMENT_LIST.at(
                    site, next == ENDED ? "after va_end" : "after a library function has consumed it");
        VariadicArguments all = VariadicArguments.of(machine, bytes().loadPointer(list, ARGUMENTS, site), site);
        return new VariadicArguments(all.layout(), all.object(), next);
    }

    /** C 7.21.6.8: gives the remaining arguments to a function such as {@code vprintf}, after which the list is indeterminate. */
    public VariadicArguments consume() {
        VariadicArguments arguments = remaining();
        setNext(CONSUMED);
        return arguments;
    }

    /** {@code va_arg}: the address of the next argument, whose type must pass the test. */
    public Pointer take(Type wanted, BiPredicate<Type, Type> areAlike) {
        VariadicArguments arguments = remaining();
        int index = arguments.next();
        if (index >= arguments.count()) throw Problem.ARGUMENT_MISSING.at(site, index + 1, arguments.count());
        Type given = arguments.type(index);
        if (given != wanted && !areAlike.test(given, wanted)) {
            throw Problem.ARGUMENT_TYPE
                    .with(wanted, given)
                    .note(arguments.location(index), "this is the argument")
                    .at(site);
        }
        setNext(index + 1);
        return arguments.address(index);
    }
}
