package kiln.options;

/** A switch that changes what a program means or how Kiln treats it. */
public enum Feature {
    /** The language is C, which the rules of C++98 cover wherever it has none of its own. */
    C,
    C99,
    GNU,
    PEDANTIC_ERRORS,
    PERMISSIVE,
    UNSIGNED_CHAR,
    WRAPV,
    CHAR8,
    EXCEPTIONS,
    RTTI,
    ACCESS_CONTROL,
    CONCEPTS,
    COROUTINES,
    OPERATOR_NAMES,
    GNU_KEYWORDS,
    TRIGRAPHS,
    REFLECTION,
    PERSISTENT,
    IMPLICIT_CONSTEXPR,
    CONSTEXPR_CLASS,
    STD_EMBED,
    INJECTION,
    STRICT_ALIASING,
    SIZED_DEALLOCATION,
    /** {@code -fcheck-new}: any allocation function may give null. */
    CHECK_NEW,
    /** {@code -fcommon}: C's tentative definitions in several units are one. */
    COMMON,
    /** The unit is part of a program that is about to run. */
    PROGRAM,
    FORCE_BODIES,
    OPTIMISE
}
