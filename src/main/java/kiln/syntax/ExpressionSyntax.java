package kiln.syntax;

import java.util.List;
import java.util.Set;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [expr] An expression or initialiser clause as written. An operator's location is that of its symbol. */
public sealed interface ExpressionSyntax {
    Location location();

    /** A number, a character, {@code true}, {@code false}, {@code nullptr} or {@code __null}. */
    record Literal(Location location) implements ExpressionSyntax {}

    record Strings(int count, Location location) implements ExpressionSyntax {}

    /** A long braced list of optionally signed numbers, kept as its tokens: real inputs hold millions. */
    record NumberList(int count, Location location) implements ExpressionSyntax {}

    record Id(Name name, Location location) implements ExpressionSyntax {}

    record This(Location location) implements ExpressionSyntax {}

    record Parenthesized(ExpressionSyntax inner, Location location) implements ExpressionSyntax {}

    record Braced(List<ExpressionSyntax> clauses, Location location) implements ExpressionSyntax {}

    /** GNU's {@code [index] = value} has an empty member. */
    record Designated(String member, @Nullable ExpressionSyntax index, InitializerSyntax value, Location location)
            implements ExpressionSyntax {}

    record Expanded(ExpressionSyntax pattern, List<Name.Simple> packs, Location location) implements ExpressionSyntax {}

    record Prefix(Operator operator, ExpressionSyntax operand, Location location) implements ExpressionSyntax {}

    record Postfix(Operator operator, ExpressionSyntax operand, Location location) implements ExpressionSyntax {}

    record Binary(Operator operator, ExpressionSyntax left, ExpressionSyntax right, Location location)
            implements ExpressionSyntax {}

    /** GNU C++ lets the middle operand be left out. */
    record Conditional(
            ExpressionSyntax condition,
            @Nullable ExpressionSyntax whenTrue,
            ExpressionSyntax whenFalse,
            Location location)
            implements ExpressionSyntax {}

    /** The tokens from {@code start} to {@code end} are the whole call. */
    record Call(ExpressionSyntax callee, List<ExpressionSyntax> arguments, int start, int end, Location location)
            implements ExpressionSyntax {}

    record Subscript(ExpressionSyntax object, List<ExpressionSyntax> arguments, Location location)
            implements ExpressionSyntax {}

    record Member(ExpressionSyntax object, boolean arrow, Name name, Location location) implements ExpressionSyntax {}

    enum CastStyle {
        STATIC,
        DYNAMIC,
        CONST,
        REINTERPRET,
        C_STYLE,
        BIT_CAST
    }

    record Cast(CastStyle style, TypeId type, ExpressionSyntax operand, Location location)
            implements ExpressionSyntax {}

    /** {@code T(x)}, {@code T{x}} or the compound literal {@code (T){x}}. */
    record Construct(TypeId type, InitializerSyntax initializer, Location location) implements ExpressionSyntax {}

    enum Query {
        SIZEOF,
        ALIGNOF,
        TYPEID,
        NOEXCEPT
    }

    /** An operator whose operand is a type or an expression that is usually not evaluated. */
    record Inspect(Query query, ArgumentSyntax operand, Location location) implements ExpressionSyntax {}

    /** {@code ^^operand}. Any name, whether or not of a type, is written as a type. */
    record Reflect(TypeId operand, Location location, Location end) implements ExpressionSyntax {}

    /** P3294's {@code ^^{ ... }}, which has at least one piece. */
    record TokenLiteral(List<TokenPiece> pieces, Location location) implements ExpressionSyntax {}

    sealed interface TokenPiece {}

    /** The tokens from {@code start} to before {@code end}. */
    record Verbatim(int start, int end) implements TokenPiece {}

    /** The kind is "id", "tokens" or "value". */
    record Interpolator(String kind, List<ExpressionSyntax> arguments, Location location) implements TokenPiece {}

    record SizeofPack(Name.Simple pack, Location location) implements ExpressionSyntax {}

    record New(
            boolean global,
            List<ExpressionSyntax> placement,
            TypeId type,
            @Nullable InitializerSyntax initializer,
            Location location)
            implements ExpressionSyntax {}

    record Delete(boolean global, boolean array, ExpressionSyntax operand, Location location)
            implements ExpressionSyntax {}

    record Throw(@Nullable ExpressionSyntax operand, Location location) implements ExpressionSyntax {}

    record Yield(ExpressionSyntax operand, Location location) implements ExpressionSyntax {}

    record Fold(
            Operator operator,
            boolean fromLeft,
            ExpressionSyntax pattern,
            List<Name.Simple> packs,
            @Nullable ExpressionSyntax initial,
            Location location)
            implements ExpressionSyntax {}

    /** A compiler intrinsic that takes types, such as {@code __is_class(T)} or {@code __builtin_va_arg(list, T)}. */
    record Intrinsic(String name, List<ArgumentSyntax> arguments, Location location) implements ExpressionSyntax {}

    /** {@code __builtin_offsetof}; the designator is a member access on an {@link Id}. */
    record Offsetof(TypeId type, ExpressionSyntax designator, Location location) implements ExpressionSyntax {}

    record ComplexPart(boolean imaginary, ExpressionSyntax operand, Location location) implements ExpressionSyntax {}

    record Statements(StatementSyntax.Block block, Location location) implements ExpressionSyntax {}

    record LabelAddress(String label, Location location) implements ExpressionSyntax {}

    /** C17 6.7.9 */
    record Designation(List<Designator> designators, ExpressionSyntax value, Location location)
            implements ExpressionSyntax {}

    sealed interface Designator {}

    record MemberDesignator(Name.Simple name) implements Designator {}

    /** The two are the same unless this is a GNU range. */
    record IndexDesignator(ExpressionSyntax first, ExpressionSyntax last) implements Designator {}

    /** C17 6.5.1.1 */
    record GenericSelection(ExpressionSyntax controlling, List<Association> associations, Location location)
            implements ExpressionSyntax {}

    /** The default has no type. */
    record Association(@Nullable TypeId type, ExpressionSyntax result) {}

    /**
     * [expr.prim.lambda] {@code mentioned} are the unqualified names in the body that it does not declare, and "this".
     * {@code evaluated} are those of them that stand outside constant expressions too.
     */
    record Lambda(
            CaptureDefault captureDefault,
            List<Capture> captures,
            Declaration.Simple callOperator,
            List<Name.Simple> mentioned,
            Set<String> evaluated,
            Location location)
            implements ExpressionSyntax {}

    enum CaptureDefault {
        NONE,
        COPY,
        REFERENCE
    }

    /** {@code this} is captured by reference and {@code *this} by copy. {@code packs} is empty unless the capture is a pack expansion. */
    record Capture(
            Name.Simple name, boolean byReference, @Nullable InitializerSyntax initializer, List<Name.Simple> packs) {}

    record Requires(List<ParameterSyntax> parameters, List<Requirement> requirements, Location location)
            implements ExpressionSyntax {}

    /** [expr.prim.req] */
    sealed interface Requirement {}

    record ValidExpression(ExpressionSyntax expression, boolean isNoexcept, Name.@Nullable Simple constraint)
            implements Requirement {}

    record ValidType(Name name) implements Requirement {}

    record Nested(Spanned constraint) implements Requirement {}
}
