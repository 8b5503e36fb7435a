package kiln.machine;

import java.util.List;
import kiln.diagnostic.Kind;

/** Every way an evaluation can fail: its kind, the rule it breaks, and its text, with {@code {}} for each value. */
public enum Problem {
    OVERFLOW(Kind.SIGNED_OVERFLOW, "expr.pre", "{} {} {} overflows a signed {}-bit integer"),
    DIVISION_BY_ZERO(Kind.DIVISION_BY_ZERO, "expr.mul", "{} is divided by zero"),
    SHIFT_COUNT(Kind.BAD_SHIFT, "expr.shift", "the shift count {} is outside 0 to {}"),
    SHIFT_OF_NEGATIVE(Kind.BAD_SHIFT, "expr.shift", "the negative value {} is shifted left, which needs C++20"),
    SHIFT_OVERFLOW(Kind.BAD_SHIFT, "expr.shift", "{} << {} discards set bits, which needs C++20"),
    FLOAT_OVERFLOW(Kind.FLOAT_RANGE, "expr.pre", "{} {} {} is too large for its type"),
    FLOAT_INVALID(Kind.FLOAT_RANGE, "expr.pre", "{} {} {} is not a number"),
    FLOAT_CONVERSION(Kind.FLOAT_RANGE, "conv.fpint", "{} is outside the range of the type it is converted to"),
    MATH_ERROR(Kind.FLOAT_RANGE, "library.c", "{}({}) {}"),
    BUILTIN_ARGUMENT(Kind.NOT_CONSTANT, "expr.const", "{} is undefined for the argument {}"),

    NULL_DEREFERENCE(Kind.NULL_DEREFERENCE, "expr.unary.op", "a null pointer is dereferenced"),
    NULL_ARITHMETIC(Kind.NULL_DEREFERENCE, "expr.add", "{} is added to a null pointer"),
    NULL_CALL(Kind.NULL_DEREFERENCE, "expr.call", "a null function pointer is called"),
    NULL_MEMBER_POINTER(Kind.NULL_DEREFERENCE, "expr.mptr.oper", "a null pointer to member is applied"),
    PAST_THE_END(Kind.OUT_OF_BOUNDS, "expr.unary.op", "a pointer past the end of {} is dereferenced"),
    INDEX(Kind.OUT_OF_BOUNDS, "expr.add", "index {} is outside an array of {} element(s)"),
    ARRAY_BOUND(Kind.OUT_OF_BOUNDS, "C17 6.7.6.2", "the bound of a variable-length array is {}, but must be positive"),
    ARRAY_LENGTH(Kind.OUT_OF_BOUNDS, "expr.new", "{} is not a valid length for this array"),
    TOO_MANY_INITIALISERS(Kind.OUT_OF_BOUNDS, "expr.new", "the array is too short for its {} initialisers"),
    UNINITIALISED(Kind.UNINITIALIZED_READ, "basic.indet", "{} is read before it is initialised"),
    ENDED(Kind.DANGLING, "basic.life", "{} is used after its lifetime ended"),
    NOT_STARTED(Kind.DANGLING, "basic.life", "{} is used, but no object has been constructed there"),
    BEFORE_BASES(Kind.DANGLING, "class.base.init", "'{}' is called before the object's bases are initialised"),
    SIBLING_BASE(
            Kind.DANGLING,
            "class.cdtor",
            "the dynamic type of a '{}' is used while another of its bases is constructed or destroyed"),
    REPLACED(Kind.DANGLING, "basic.life", "an object of type '{}' is used after its storage was reused for a '{}'"),
    INACTIVE_MEMBER(Kind.INACTIVE_UNION_MEMBER, "class.union", "union member '{}' of {} is used while {} is active"),
    CONST_MODIFIED(Kind.CONST_MODIFICATION, "dcl.type.cv", "{} is const and cannot be modified"),
    UNSEQUENCED(Kind.UNSEQUENCED, "intro.execution", "{} is {}, with nothing to order the two"),
    VOLATILE_ACCESS(Kind.NOT_CONSTANT, "dcl.type.cv", "{} is volatile, but is accessed as if it were not"),
    UNRELATED_ORDER(Kind.UNRELATED_POINTERS, "expr.rel", "pointers into different objects are ordered"),
    UNRELATED_DIFFERENCE(Kind.UNRELATED_POINTERS, "expr.add", "pointers into different arrays are subtracted"),
    UNSPECIFIED_EQUALITY(Kind.UNRELATED_POINTERS, "expr.eq", "whether {} lies just after {} is unspecified"),
    OVERLAPPING_LITERALS(
            Kind.UNRELATED_POINTERS, "intro.object", "whether these two string literals overlap is unspecified"),
    BAD_DOWNCAST(Kind.BAD_CAST, "expr.static.cast", "a pointer into {} is cast to '{}', but no such object is there"),
    BAD_DYNAMIC_CAST(Kind.BAD_CAST, "expr.dynamic.cast", "an object of dynamic type '{}' cannot be cast to '{}'"),
    ENUM_RANGE(Kind.BAD_CAST, "expr.static.cast", "{} is outside the range {} to {} of enumeration '{}'"),
    BAD_REPRESENTATION(Kind.BAD_CAST, "bit.cast", "the bits {} are not a value of type '{}'"),
    DOUBLE_DELETE(Kind.BAD_DELETE, "expr.delete", "{} is released again"),
    NOT_ALLOCATED(Kind.BAD_DELETE, "expr.delete", "{} is applied to a pointer that no allocation returned"),
    MISMATCHED_DELETE(Kind.BAD_DELETE, "expr.delete", "{} is applied to {}"),
    DELETE_THROUGH_BASE(Kind.BAD_DELETE, "expr.delete", "{} is released through a pointer to '{}'"),
    WRONG_COUNT_RELEASED(
            Kind.BAD_DELETE, "allocator.members", "'deallocate' is given the count {}, but {} were allocated"),
    LEAK(Kind.LEAK, "expr.const", "{} is never released"),

    MISSING_RETURN(Kind.MISSING_RETURN, "stmt.return", "control reaches the end of '{}' without a return"),
    UNREACHABLE(Kind.UNREACHABLE, "utility.undefined", "code marked unreachable is reached"),
    NORETURN_RETURNS(Kind.UNREACHABLE, "dcl.attr.noreturn", "'{}' returns, but it is declared noreturn"),
    FALSE_ASSUMPTION(Kind.UNREACHABLE, "dcl.attr.assume", "the assumption is false"),
    PURE_VIRTUAL(Kind.UNREACHABLE, "class.abstract", "the pure virtual function '{}' is called"),
    THROWN(Kind.UNCAUGHT_EXCEPTION, "expr.const", "an exception{} is thrown{}"),
    UNCAUGHT(Kind.UNCAUGHT_EXCEPTION, "except.terminate", "an exception of type '{}' is not caught{}"),
    NOTHING_TO_RETHROW(Kind.UNCAUGHT_EXCEPTION, "expr.throw", "there is no exception to rethrow"),
    ASSERTION(Kind.ASSERTION, "assertions.assert", "an assertion fails{}"),
    STEP_LIMIT(Kind.LIMIT, "implimits", "evaluation takes more than {} steps (-fconstexpr-steps= changes the limit)"),
    DEPTH_LIMIT(Kind.LIMIT, "implimits", "calls nest more than {} deep (-fconstexpr-depth= changes the limit)"),
    INTERRUPTED(Kind.LIMIT, "implimits", "evaluation is interrupted after {} steps"),
    MEMORY_LIMIT(Kind.LIMIT, "implimits", "evaluation needs more than the limit of {} bytes of memory"),

    NOT_READABLE(Kind.NOT_CONSTANT, "expr.const", "{} is not usable in a constant expression"),
    MUTABLE_READ(Kind.NOT_CONSTANT, "expr.const", "{} is mutable, so a constant expression cannot use it"),
    OUTSIDE_MODIFIED(Kind.NOT_CONSTANT, "expr.const", "{} is modified, but its lifetime began outside the evaluation"),
    NOT_CONSTEXPR(Kind.NOT_CONSTANT, "expr.const", "'{}' is called, but it is not constexpr"),
    NOT_DEFINED(Kind.NOT_CONSTANT, "expr.const", "'{}' is called before it is defined"),
    FORBIDDEN(Kind.NOT_CONSTANT, "expr.const", "{} is not allowed in a constant expression"),
    CANNOT_EMBED(Kind.NOT_CONSTANT, "expr.const", "cannot embed '{}': {}"),
    TOO_NEW(Kind.NOT_CONSTANT, "expr.const", "{} is not allowed in a constant expression before C++{}"),
    RESULT_POINTS_TO(Kind.NOT_CONSTANT, "expr.const", "the result refers to {}, which {}"),
    RESULT_UNINITIALISED(Kind.UNINITIALIZED_READ, "expr.const", "{} is not initialised in the result"),
    RESULT_DANGLES(Kind.NOT_CONSTANT, "expr.const", "the result refers to {}, whose lifetime has ended"),
    NO_INITIALISER(Kind.NOT_CONSTANT, "expr.const", "'{}' has no initialiser here"),
    CIRCULAR(Kind.NOT_CONSTANT, "expr.const", "the value of '{}' depends on itself"),

    // Only in a whole program.
    TOO_SHORT(Kind.OUT_OF_BOUNDS, "expr.add", "{} byte(s) are accessed at offset {} of {}, which has {}"),
    WILD(Kind.OUT_OF_BOUNDS, "expr.unary.op", "the pointer 0x{} is dereferenced, but no object has that address"),
    LITERAL_MODIFIED(Kind.CONST_MODIFICATION, "lex.string", "a string literal is modified"),
    VOLATILE_AS_PLAIN(Kind.STRICT_ALIASING, "dcl.type.cv", "{} is volatile, but is accessed as if it were not"),
    DELETE_OF_INCOMPLETE(
            Kind.BAD_DELETE,
            "expr.delete",
            "{} is deleted where its class is incomplete, so its destructor would not run"),
    ARGUMENT_LIST_OPEN(Kind.BAD_CALL, "7.16.1.3p2", "a va_list is left without va_end"),
    BUFFER_ENDED(Kind.DANGLING, "7.21.5.6p2", "{} is the buffer of an open stream, but its lifetime has ended"),
    MISALIGNED(Kind.MISALIGNED, "basic.align", "{} is accessed at {}, which is not aligned to {} bytes"),
    ALIASING(Kind.STRICT_ALIASING, "basic.lval", "{} is {} as {}, but it holds {}"),
    PUNNED_MEMBER(
            Kind.INACTIVE_UNION_MEMBER,
            "class.union",
            "a union member in {} is read as {}, but the active one holds {}"),
    INVALID_BOOL(Kind.BAD_CAST, "conv.lval", "{} is read as 'bool', but it holds {}"),
    OVERLAPPING_COPY(
            Kind.OVERLAPPING_COPY,
            "cstring.syn",
            "{} copies {} byte(s) from offset {} to offset {} of {}, and the ranges overlap"),
    INTERIOR_RELEASE(Kind.BAD_DELETE, "expr.delete", "{} is applied to offset {} of {}"),
    WRONG_SIZE_RELEASED(Kind.BAD_DELETE, "new.delete.single", "{} is given the size {} for {}, which has {} byte(s)"),
    LOST(Kind.LEAK, "basic.stc.dynamic", "{}, of {} byte(s), is never released, and nothing points to it at exit{}"),
    NOT_A_FUNCTION(Kind.BAD_CALL, "expr.call", "the pointer 0x{} is called, but it designates no function"),
    WRONG_FUNCTION_TYPE(Kind.BAD_CALL, "expr.call", "'{}', of type '{}', is called as '{}'"),
    SHIFT_LOSES_VALUE(Kind.BAD_SHIFT, "expr.shift", "{} << {} {}"),
    NO_DYNAMIC_TYPE(Kind.BAD_CAST, "basic.life", "an object is used as polymorphic, but it points to no virtual table"),
    /** Never shown as a fault: like {@link #FORBIDDEN}, to a program it means that Kiln lacks something. */
    UNDEFINED(Kind.NOT_CONSTANT, "basic.def.odr", "{}"),
    FORMAT_INVALID(Kind.BAD_CALL, "7.21.6.1p9", "{} is not a conversion that {} has"),
    FORMAT_ARGUMENT_MISSING(
            Kind.BAD_CALL, "7.21.6.1p2", "{} in {}'s format needs an argument of type '{}', but there are no more"),
    FORMAT_ARGUMENT_TYPE(
            Kind.BAD_CALL, "7.21.6.1p9", "{} in {}'s format needs an argument of type '{}', but is given '{}'"),
    ARGUMENT_MISSING(Kind.BAD_CALL, "7.16.1.1p2", "va_arg reads variable argument {}, but the call passes only {}"),
    ARGUMENT_TYPE(Kind.BAD_CALL, "7.16.1.1p2", "va_arg reads a '{}', but the argument was passed as '{}'"),
    ARGUMENT_LIST(Kind.BAD_CALL, "7.16p3", "a va_list is used {}"),
    NUMBER_OUT_OF_RANGE(Kind.SIGNED_OVERFLOW, "7.22.1p1", "{} reads a number that is outside the range of '{}'"),
    PRECONDITION(Kind.BAD_CALL, "7.1.4p1", "{} is called, but {}"),
    LIBRARY_DECLARATION(Kind.BAD_CALL, "7.1.4p2", "the library's function {} is called as '{}', which is not its type"),
    REQUIRED(Kind.BAD_CALL, "structure.specifications", "the library requires '{}'"),
    REQUIRED_POINTER(
            Kind.NULL_DEREFERENCE, "structure.specifications", "a pointer is null, but the library requires '{}'"),
    REQUIRED_ELEMENT(
            Kind.OUT_OF_BOUNDS, "structure.specifications", "there is no such element: the library requires '{}'"),
    REQUIRED_VALUE(
            Kind.UNINITIALIZED_READ, "structure.specifications", "there is no such value: the library requires '{}'"),
    PROMISED_NOT_NULL(Kind.NULL_DEREFERENCE, "GCC's manual", "{} is null, but is declared never to be"),
    PROMISED_ALIGNED(
            Kind.MISALIGNED, "ptr.align", "a pointer is assumed to be aligned to {} bytes, but is {} past that"),
    PROMISED_ELEMENTS(
            Kind.OUT_OF_BOUNDS, "6.7.6.3p7", "a parameter is declared to have at least {} element(s), but has {}"),
    RESTRICT(Kind.RESTRICT, "6.7.3.1p4", "{} is {}, but it was {}"),
    ABORTED(Kind.ASSERTION, "support.start.term", "'{}' is called"),
    JUMP_UNSET(Kind.BAD_CALL, "7.13.2.1p2", "longjmp is given a buffer that setjmp has not filled"),
    JUMP_TO_ENDED_CALL(
            Kind.DANGLING, "7.13.2.1p2", "longjmp goes to a function that has returned since it called setjmp"),
    JUMP_OVER_DESTRUCTOR(Kind.BAD_CALL, "csetjmp.syn", "longjmp leaves the scope of a '{}', which has a destructor"),
    CHANGED_SINCE_SETJMP(
            Kind.UNINITIALIZED_READ,
            "7.13.2.1p3",
            "{} is read after a longjmp, but it is not volatile and was changed after setjmp"),
    STACK_OVERFLOW(Kind.LIMIT, "implimits", "the stack overflows: calls nest more than {} deep"),
    STACK_TOO_LARGE(Kind.LIMIT, "implimits", "the stack overflows: {} bytes are taken from it at once"),

    /** Never shown: the cause is an error that has been reported already. */
    INVALID(Kind.ILL_FORMED, "intro.compliance", "an invalid declaration is used");

    public final Kind kind;
    final String rule;
    final String template;

    Problem(Kind kind, String rule, String template) {
        this.kind = kind;
        this.rule = rule;
        this.template = template;
    }

    /** Whether the call itself is at fault, before the callee starts. */
    public boolean isRaisedByCall() {
        return this == NOT_CONSTEXPR
                || this == NOT_DEFINED
                || this == NULL_CALL
                || this == NO_DYNAMIC_TYPE
                || this == UNDEFINED;
    }

    /** This problem with its values, which become text only if the message is shown. */
    public Failure with(Object... values) {
        return new Failure(this, List.of(values), List.of());
    }

    /** The exception that ends an evaluation at the given site number. */
    public Fault at(int site, Object... values) {
        return with(values).at(site);
    }
}
