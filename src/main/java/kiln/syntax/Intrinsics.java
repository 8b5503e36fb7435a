package kiln.syntax;

import java.util.Set;

/** The names of the compiler intrinsics whose operands are types, which therefore need syntax of their own. */
public final class Intrinsics {
    private static final Set<String> YIELD_TYPES = Set.of(
            "__underlying_type",
            "__remove_cv",
            "__remove_const",
            "__remove_volatile",
            "__remove_reference",
            "__remove_reference_t",
            "__remove_cvref",
            "__remove_pointer",
            "__remove_extent",
            "__remove_all_extents",
            "__add_pointer",
            "__add_lvalue_reference",
            "__add_rvalue_reference",
            "__decay",
            "__make_signed",
            "__make_unsigned");

    /** Clang's template that yields a pack: its arguments, less those that repeat an earlier one. */
    public static final String DISTINCT_TYPES = "__builtin_dedup_pack";

    private static final Set<String> TEMPLATES = Set.of("__type_pack_element", "__make_integer_seq", DISTINCT_TYPES);

    private static final Set<String> YIELD_VALUES = Set.of(
            "__has_nothrow_assign",
            "__has_nothrow_constructor",
            "__has_nothrow_copy",
            "__has_trivial_assign",
            "__has_trivial_constructor",
            "__has_trivial_copy",
            "__has_trivial_destructor",
            "__has_unique_object_representations",
            "__has_virtual_destructor",
            "__is_abstract",
            "__is_aggregate",
            "__is_array",
            "__is_arithmetic",
            "__is_assignable",
            "__is_base_of",
            "__is_bounded_array",
            "__is_class",
            "__is_compound",
            "__is_const",
            "__is_constructible",
            "__is_convertible",
            "__is_convertible_to",
            "__is_destructible",
            "__is_empty",
            "__is_enum",
            "__is_final",
            "__is_floating_point",
            "__is_function",
            "__is_fundamental",
            "__is_integral",
            "__is_invocable",
            "__is_layout_compatible",
            "__is_literal_type",
            "__is_literal",
            "__is_lvalue_reference",
            "__is_member_function_pointer",
            "__is_member_object_pointer",
            "__is_member_pointer",
            "__is_nothrow_assignable",
            "__is_nothrow_constructible",
            "__is_nothrow_convertible",
            "__is_nothrow_destructible",
            "__is_nothrow_invocable",
            "__is_object",
            "__is_pod",
            "__is_pointer",
            "__is_pointer_interconvertible_base_of",
            "__is_polymorphic",
            "__is_reference",
            "__is_rvalue_reference",
            "__is_same",
            "__is_same_as",
            "__is_scalar",
            "__is_scoped_enum",
            "__is_signed",
            "__is_standard_layout",
            "__is_trivial",
            "__is_trivially_assignable",
            "__is_trivially_constructible",
            "__is_trivially_copyable",
            "__is_trivially_destructible",
            "__is_trivially_relocatable",
            "__is_unbounded_array",
            "__is_union",
            "__is_unsigned",
            "__is_void",
            "__is_volatile",
            "__array_rank",
            "__array_extent",
            "__reference_binds_to_temporary",
            "__reference_constructs_from_temporary",
            "__reference_converts_from_temporary",
            "__builtin_is_virtual_base_of",
            "__builtin_is_implicit_lifetime",
            "__builtin_va_arg",
            "__builtin_types_compatible_p",
            "__builtin_convertvector");

    private Intrinsics() {}

    public static boolean yieldsType(String name) {
        return YIELD_TYPES.contains(name);
    }

    /** Whether the intrinsic yields a type and takes its operands in angle brackets. */
    public static boolean isTemplate(String name) {
        return TEMPLATES.contains(name);
    }

    public static boolean yieldsValue(String name) {
        return YIELD_VALUES.contains(name);
    }
}
