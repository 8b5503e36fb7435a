package kiln.ir;

import java.util.List;
import kiln.machine.Failure;
import kiln.machine.Lifetimes;
import kiln.machine.Machine;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction does. Each comment gives {@code (operands) -> result} and the method of {@code kiln.machine} that
 * defines it.
 *
 * <p>An operation that touches memory checks only the cells. Its pointer is known to be good: it came from {@link
 * Begin} or {@link Allocate}, is an object under construction, or has just passed a {@link Check} for access.
 */
public sealed interface Operation {
    // Values.

    /** {@code () -> number}: its bits. {@code high} is 0 unless the register is WIDE. */
    @SuppressWarnings("AvoidCommonTypeNames") // Always written as Operation.Number.
    record Number(long bits, long high) implements Operation {}

    /** {@code () -> pointer}: null, or a pointer into a static object, which may be dormant. */
    record Address(Pointer pointer) implements Operation {}

    /** {@code (value) -> value}, of any kind. */
    record Move() implements Operation {}

    /**
     * {@code (left, right) -> value}: {@code Integers.apply} on I32, U32, I64 or U64, or {@code Floats.apply}. Integer
     * negation and complement are a subtraction and an exclusive or.
     */
    record Binary(Operator operator, Scalar type) implements Operation {}

    /** {@code (value) -> value}: flips the sign of an F32 or F64. */
    record Negate(Scalar type) implements Operation {}

    /** {@code (left, right) -> 0 or 1}: {@code Relation.holds} on numbers of at most 64 bits. */
    record Compare(Relation relation, Scalar type) implements Operation {}

    /** {@code (value) -> value}: {@code Floats.convert}. It can fail only if {@code from} is floating. */
    record Convert(Scalar from, Scalar to) implements Operation {}

    /** {@code (value) -> value}: the same bits, between U32 and F32 or between U64 and F64. */
    record Reinterpret(Scalar from, Scalar to) implements Operation {}

    // Pointers.

    /**
     * {@code (pointer) -> pointer}: {@code Pointer.subobject}, for a member, a base or the decay of an array. It cannot
     * fail, and its operand is never null. The result is past the end only if {@code size} is 0.
     */
    record Subobject(int offset, int view, int size) implements Operation {}

    /** {@code (pointer, count) -> pointer}: {@code Pointers.advance}, or {@code advanceUnsigned} for a U64 count. */
    record Advance(int stride, boolean isUnsigned) implements Operation {}

    /** {@code (left, right) -> integer}: {@code Pointers.difference}. */
    record Difference(int stride) implements Operation {}

    /** {@code (left, right) -> 0 or 1}: {@code Machine.equal}, or {@code Pointers.checkOrdered} and the addresses. */
    record ComparePointers(Relation relation) implements Operation {}

    /** {@code (pointer) -> 0 or 1}: whether the id is not 0. */
    record IsNotNull() implements Operation {}

    /**
     * {@code (pointer) -> pointer}: the enclosing object that starts {@code offset} bytes earlier, with the bounds that
     * {@code Machine.locate} gives. It undoes a {@link Subobject} step to a base, whose block exists.
     */
    record Downcast(int offset, Shape shape) implements Operation {}

    /** {@code (pointer) -> pointer}, in a program: the step's offset further on, with {@code Rebound.bounds}. */
    record Rebound(kiln.machine.program.Rebound step) implements Operation {}

    /** {@code (pointer)}: {@code Machine.checkAccess}, or else {@code checkObject}, which the first implies. */
    record Check(boolean forAccess) implements Operation {}

    /** {@code (pointer)}: as much of {@code checkObject} as finds a pointer that is null or past the end. */
    record CheckBounds() implements Operation {}

    // Scalars in memory, at a constant offset and view from the pointer. A program gives an access in place of a view
    // and a
    // mode, and its check is Scalars.checkLoad or checkStore, which may retype the cell.

    /** {@code (pointer) -> value}: {@code Machine.checkRead}, then the read. */
    record Load(Scalar type, int offset, int view, @Nullable CellAccess access) implements Operation {
        public Load(Scalar type, int offset, int view) {
            this(type, offset, view, null);
        }
    }

    /** {@code (pointer, value)}: what the mode says, then the write. */
    record Store(
            Scalar type,
            int offset,
            int view,
            StoreMode mode,
            @Nullable CellAccess access) implements Operation {
        public Store(Scalar type, int offset, int view, StoreMode mode) {
            this(type, offset, view, mode, null);
        }
    }

    /** How a store treats the cell. */
    enum StoreMode {
        /** {@code Memory.markInitialised}, unchecked. */
        INITIALISE,
        /** {@code Memory.markConst}, unchecked. */
        INITIALISE_CONST,
        /** {@code Machine.checkWrite}. */
        ASSIGN,
        /** {@code Machine.checkCreatingWrite}: an assignment in a system header that may begin a lifetime. */
        ASSIGN_OR_CREATE
    }

    // Whole objects.

    /** {@code () -> pointer}: {@code Lifetimes.begin}. Every path from here to a return has one {@link End} of it. */
    record Begin(Origin origin) implements Operation {}

    /** {@code (pointer)}: {@code Blocks.end}. The operand is the very register that a {@link Begin} assigned. */
    record End() implements Operation {}

    /** {@code (pointer)}: the method of {@code Lifetimes} that the event names. */
    record Lifetime(Event event, Shape shape) implements Operation {}

    /** What happens to a whole object. Only CREATE and REQUIRE can fail. REQUIRE also takes a dormant object. */
    enum Event {
        CREATE,
        ZERO,
        PROTECT,
        UNPROTECT,
        REQUIRE,
        DESTROY;

        public void apply(Lifetimes lifetimes, long id, int address, Shape shape, int site) {
            switch (this) {
                case CREATE -> lifetimes.create(id, address, shape, site);
                case ZERO -> lifetimes.zero(id, address, shape);
                case PROTECT -> lifetimes.protect(address, shape);
                case UNPROTECT -> lifetimes.unprotect(address, shape);
                case REQUIRE -> lifetimes.require(id, address, shape, site);
                case DESTROY -> lifetimes.destroy(address, shape);
            }
        }
    }

    /** {@code (pointer)}: {@code Lifetimes.activate}, or when initialising the unchecked {@code Unions.switchTo}. */
    record Activate(Shape.Union union, int member, boolean initialises) implements Operation {
        public void apply(Machine machine, long id, int address, int site) {
            if (initialises) machine.unions.switchTo(id, address, union, member);
            else machine.lifetimes.activate(id, address, union, member, site);
        }
    }

    /** {@code (target, source)}: {@code Lifetimes.copy}. */
    record Copy(Shape shape, boolean assigns) implements Operation {}

    /** {@code (count) -> pointer} to the whole block: {@code Heap.allocate}. */
    record Allocate(Origin origin) implements Operation {}

    /** {@code (pointer) -> count}: {@code Heap.checkRelease}. */
    record CheckRelease(Origin.Storage storage, Shape shape) implements Operation {}

    /** {@code (pointer)}: {@code Blocks.free}, straight after a {@link CheckRelease}. */
    record Free() implements Operation {}

    // Calls.

    /** {@code ()}: {@code Machine.step}. Each function starts with one, and each loop iteration has one. */
    record Step() implements Operation {}

    /**
     * {@code (arguments) -> result, if any}, between {@code Machine.enter} and {@code leave}. A class is passed as a
     * pointer to the caller's object. A pointer to the result object, if any, comes first, then {@code this}.
     */
    record Call(Function callee) implements Operation {}

    /** {@code (function number, arguments) -> result, if any}: a {@link Call} of {@code Program.function}. */
    record CallIndirect(CallProfile profile) implements Operation {}

    /** {@code (table number) -> function number}: {@code Program.virtualTarget}. It is pure and cannot fail. */
    record VirtualTarget(int selector) implements Operation {}

    /** {@code (arguments) -> result, if any}, passed through {@code Machine.words}: everything that is rare. */
    record Invoke(Intrinsic intrinsic) implements Operation {}

    /** The last instruction of each block, and no other. */
    sealed interface Terminator extends Operation {}

    /** {@code ()}: to the only successor. */
    record Jump() implements Terminator {}

    /** {@code (integer)}: to the first successor unless it is 0, else to the second. */
    record Branch() implements Terminator {}

    /** {@code (integer)}: to the successor with the index of the equal value, else to the last. Values ascend. */
    record Switch(List<Long> values) implements Terminator {}

    /** {@code (result, if any)}. */
    record Return() implements Terminator {}

    /** {@code ()}: throws {@code failure.at(site)}. */
    record Fail(Failure failure) implements Terminator {}

    /** The targets that the interpreter has seen at one indirect call. */
    final class CallProfile {
        private @Nullable Function first;
        private @Nullable Function second;
        private boolean hasMore;

        public void record(Function target) {
            if (first == null) first = target;
            else if (first != target && second == null) second = target;
            else if (first != target && second != target) hasMore = true;
        }

        /** The first two targets at most. */
        public List<Function> targets() {
            return first == null ? List.of() : second == null ? List.of(first) : List.of(first, second);
        }

        public boolean hasMore() {
            return hasMore;
        }
    }
}
