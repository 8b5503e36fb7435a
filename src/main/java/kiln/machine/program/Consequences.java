package kiln.machine.program;

import kiln.diagnostic.Kind;
import kiln.machine.Problem;
import org.jspecify.annotations.Nullable;

/** What an optimiser may do with each kind of undefined behaviour, in one sentence. */
public final class Consequences {
    private Consequences() {}

    /** Null for a failure that is not undefined behaviour. */
    public static @Nullable String of(Problem problem) {
        return switch (problem) {
            case VOLATILE_AS_PLAIN -> "drop the access, or merge it with another";
            case DELETE_OF_INCOMPLETE -> "release the storage without running the destructor";
            case ARGUMENT_LIST_OPEN -> "rely on va_end to undo what va_start has done to the frame";
            case JUMP_OVER_DESTRUCTOR -> "run the destructor or skip it, and move other work across the jump";
            case JUMP_UNSET, JUMP_TO_ENDED_CALL ->
                "reuse that frame, so that the jump restores registers from other data";
            case CHANGED_SINCE_SETJMP -> "keep the variable in a register, which the jump sets back to its old value";
            default -> of(problem.kind);
        };
    }

    private static @Nullable String of(Kind kind) {
        return switch (kind) {
            case SIGNED_OVERFLOW ->
                "assume that signed arithmetic never overflows, and remove a test or a loop's exit that depends on it";
            case DIVISION_BY_ZERO ->
                "assume that the divisor is not zero, and remove a test for it or move the division earlier";
            case BAD_SHIFT -> "fold the shift to any value, which need not be what the processor computes";
            case FLOAT_RANGE -> "fold the conversion to any value, which need not be what the processor computes";
            case OUT_OF_BOUNDS ->
                "assume that the access stays within its array, and remove a bounds test or a loop's exit";
            case NULL_DEREFERENCE -> "assume that the pointer is not null, and remove every later test of it";
            case UNINITIALIZED_READ ->
                "give each use of the value a different result, or drop the path that leaves it unset";
            case DANGLING -> "give the storage to another object, and drop the last writes before the lifetime ended";
            case INACTIVE_UNION_MEMBER -> "move the read before the write of the other member";
            case CONST_MODIFICATION -> "keep using the original value, or put the object in read-only memory";
            case UNRELATED_POINTERS -> "fold the result to any value, since it may place the objects in any order";
            case BAD_CAST ->
                "assume that the object has the type named, and call or read what that type would have there";
            case BAD_DELETE ->
                "pair allocations with releases and remove both, and the allocator may corrupt its lists";
            case MISSING_RETURN, UNREACHABLE ->
                "delete the path that leads here, so that control runs on into unrelated code";
            case STRICT_ALIASING ->
                "assume that accesses of these types never touch the same memory, and reorder them or reuse a stale value";
            case RESTRICT -> "assume that the two accesses touch different memory, and reorder or vectorise them";
            case MISALIGNED ->
                "use instructions that trap on a misaligned address, or assume that its low bits are zero";
            case UNSEQUENCED -> "make the two accesses in either order, or lose one of the changes";
            case OVERLAPPING_COPY -> "copy backwards or in wide pieces, overwriting bytes before they are read";
            case BAD_CALL ->
                "treat the call as unreachable, and the callee may read its arguments from the wrong registers";
            case LEAK, UNCAUGHT_EXCEPTION, ASSERTION, STATIC_ASSERT, LIMIT, NOT_CONSTANT, ILL_FORMED -> null;
        };
    }
}
