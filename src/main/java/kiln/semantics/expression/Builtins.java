package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.diagnostic.Unsupported;
import kiln.model.Definitions;
import kiln.model.EmbeddedFile;
import kiln.model.entity.Function;
import kiln.model.problem.Problem;
import kiln.model.tree.Category;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.numeric.MathFunction;
import kiln.options.Feature;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.source.Location;
import kiln.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** Calls of the compiler's builtins, which no header declares. */
public final class Builtins extends RuleSet {
    private static final String INSTRUCTION = "a machine instruction";
    private static final String PREFIX = "__builtin_";
    private static final String LIBRARY_NAMES =
            "(mem|str|stp|put|to).*|.*(printf|abs|alloc|exit|index)|abort|alloca|free|b(cmp|copy|zero)|ffsl*|isdigit";
    private static final Set<String> FOLDED_LIBRARY_FUNCTIONS = Set.of(
            "abs", "labs", "llabs", "imaxabs", "strlen", "strcmp", "strncmp", "memcmp", "strchr", "strrchr", "memchr",
            "strstr", "nan", "nanf", "nanl");
    private static final Set<String> KILN_FUNCTIONS =
            Set.of("constexpr_trace", "constexpr_assert_failed", EmbeddedFile.BUILTIN, "embed_size");
    private static final Set<String> CLASSIFICATIONS = Set.of(
            "isnan",
            "isinf",
            "isinf_sign",
            "isfinite",
            "isnormal",
            "issignaling",
            "signbit",
            "fpclassify",
            "constant_p",
            "clzg",
            "ctzg",
            "popcountg");
    private static final Set<String> COMPARISONS =
            Set.of("isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater", "isunordered");

    public Builtins(Rules rules) {
        super(rules);
    }

    public static boolean isBuiltin(String name) {
        return name.startsWith(PREFIX)
                || name.startsWith("__atomic_")
                || name.startsWith("__sync_")
                || name.startsWith("__c11_atomic_");
    }

    /** The thousands of builtins for machine instructions are never constant, so each result takes the vector type that its use gives it. */
    public static Operand adapt(Operand operand, Type type) {
        return type.isVector()
                        && operand instanceof Operand.Value(Expression.RunTimeOnly result)
                        && result.what().equals(INSTRUCTION)
                ? new Operand.Value(Trees.runTimeOnly(INSTRUCTION, type, result.location()))
                : operand;
    }

    /** Whether a library function is evaluated as the builtin of the same name is. */
    boolean standsFor(Function function) {
        String name = function.name();
        if (KILN_FUNCTIONS.contains(name) && function.isKiln(name)) return true;
        if (!function.is(Function.Trait.C_LINKAGE)) return function.isStd("unreachable");
        return function.definition() == null
                && (FOLDED_LIBRARY_FUNCTIONS.contains(name) || MathFunction.named(name) != null);
    }

    /** The type of a C library function that the compilers know without a declaration. */
    public @Nullable FunctionType libraryType(String name) {
        return name.matches(LIBRARY_NAMES) || MathFunction.named(name) != null
                ? new BuiltinSignatures(rules.charType()).of(name)
                : null;
    }

    public Expression call(String spelt, List<Operand> operands, Site site) {
        String name = spelt.startsWith(PREFIX) ? spelt.substring(PREFIX.length()) : spelt;
        if (name.startsWith(Definitions.METAFUNCTION))
            return rules.metafunctions().elaborate(name, values(operands, site), site);
        Expression special = rules.places.builtin(name, site);
        if (special == null)
            special = spelt.startsWith(PREFIX)
                    ? generic(name, operands, site)
                    : atomic(name, values(operands, site), site);
        if (special != null) return special;
        FunctionType type = new BuiltinSignatures(rules.charType()).of(name);
        if (type == null && (name.startsWith("ia32_") || name.equals("shufflevector")))
            return new Expression.RunTimeOnly(INSTRUCTION, BuiltinType.INT, Category.PRVALUE, site.location());
        if (type == null) throw new Unsupported(site.location(), "the builtin " + spelt);
        List<Type> parameters = type.parameters();
        if (operands.size() < parameters.size() || (operands.size() > parameters.size() && !type.isVariadic()))
            throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), spelt);
        List<Expression> arguments = new ArrayList<>();
        for (int index = 0; index < operands.size(); index++) {
            Operand operand = operands.get(index);
            arguments.add(
                    index < parameters.size()
                            ? rules.initialization.copy(operand, parameters.get(index), site)
                            : rules.values.promoteArgument(rules.expressions.resolve(operand, site), site));
        }
        return new Expression.BuiltinCall(name, arguments, type.result(), site.location());
    }

    private List<Expression> values(List<Operand> operands, Site site) {
        List<Expression> values = new ArrayList<>();
        for (Operand operand : operands) {
            Expression value = rules.expressions.resolve(operand, site);
            values.add(value.type().isClass() ? rules.values.glvalue(value, site) : Trees.decay(value));
        }
        return values;
    }

    /** Whether a number is constant wherever it is evaluated. Lowering judges one that depends on a function's own variables. */
    private boolean folds(Operand operand) {
        return (rules.context.mode() == Context.Mode.CONSTANT || !rules.options.has(Feature.PROGRAM))
                && operand instanceof Operand.Value(var value)
                && (value.type().isArithmetic() || value.type().isEnum())
                && !usesFrame(value)
                && rules.constants.fold(Trees.decay(value)) != null;
    }

    private static boolean usesFrame(Expression expression) {
        if (expression instanceof Expression.This || expression instanceof Expression.Statements) return true;
        if (expression instanceof Expression.VariableUse use)
            return use.variable().isAutomatic();
        for (Expression operand : Operands.of(expression)) {
            if (usesFrame(operand)) return true;
        }
        return false;
    }

    /** The builtins whose types follow their arguments; null for any other. */
    private @Nullable Expression generic(String name, List<Operand> operands, Site site) {
        Location location = site.location();
        if (operands.isEmpty()) return null;
        if (name.equals("addressof"))
            return rules.unary.apply(Operator.AMPERSAND, rules.expressions.resolve(operands.getFirst(), site), site);
        if (name.startsWith("operator_")) {
            String function = name.replace('_', ' ');
            return rules.calls.call(
                    new Operand.Overloads(
                            function,
                            rules.lookup.inNamespace(rules.global, function, Integer.MAX_VALUE, Filter.ANY),
                            null,
                            null,
                            true,
                            false,
                            location),
                    operands,
                    site);
        }
        if (name.equals("invoke")) return rules.calls.invoke(operands, site);
        if (name.equals("constant_p") && operands.size() == 1 && folds(operands.getFirst()))
            return new Expression.Literal(new Constant.Integer(1), BuiltinType.INT, location);
        if (CLASSIFICATIONS.contains(name))
            return new Expression.BuiltinCall(name, values(operands, site), BuiltinType.INT, location);
        if (name.endsWith("_overflow") || name.endsWith("_overflow_p"))
            return overflow(name, values(operands, site), site);
        if (name.startsWith("va_") || name.equals("c23_va_start"))
            return new VariadicBuiltins(rules, site).call(name, operands);
        if (name.equals("clear_padding"))
            return new Expression.BuiltinCall(name, values(operands, site), BuiltinType.VOID, location);
        if (name.equals("launder") || name.equals("shuffle"))
            return new Expression.BuiltinCall(
                    name,
                    values(operands, site),
                    values(operands, site).getFirst().type(),
                    location);
        if (name.equals("is_pointer_interconvertible_with_class"))
            return new MemberPointerTests(rules, site)
                    .isInterconvertible(values(operands, site).getFirst());
        if (name.equals("is_corresponding_member")) {
            List<Expression> pointers = values(operands, site);
            return new MemberPointerTests(rules, site).areCorresponding(pointers.getFirst(), pointers.getLast());
        }
        if (operands.size() != 2 || (!COMPARISONS.contains(name) && !name.equals("complex"))) return null;
        List<Expression> pair = values(operands, site);
        if (!pair.getFirst().type().isArithmetic() || !pair.getLast().type().isArithmetic())
            throw Problem.INVALID_OPERANDS.at(
                    location, name, pair.getFirst().type(), pair.getLast().type());
        Type common = Arithmetic.common(Arithmetic.promoted(pair.getFirst()), Arithmetic.promoted(pair.getLast()));
        pair.replaceAll(value -> Arithmetic.convert(value, common));
        return name.equals("complex")
                ? new Expression.InitializeAggregate(pair, ComplexType.of(common), location)
                : new Expression.BuiltinCall(name, pair, BuiltinType.INT, location);
    }

    /** {@code __builtin_add_overflow} takes any integers; {@code __builtin_saddl_overflow} converts them to its result's type. */
    private static Expression overflow(String name, List<Expression> arguments, Site site) {
        if (arguments.size() != 3
                || !arguments.get(0).type().isIntegralOrEnum()
                || !arguments.get(1).type().isIntegralOrEnum()
                || !(name.endsWith("_p")
                        ? arguments.getLast().type().isIntegralOrEnum()
                        : isResultPointer(arguments.getLast().type())))
            throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), PREFIX + name);
        if (name.indexOf('_') > "add".length() && arguments.getLast().type().isPointer()) {
            Type type = arguments.getLast().type().pointee().unqualified();
            return new Expression.BuiltinCall(
                    name.substring(1, 4) + "_overflow",
                    List.of(
                            Arithmetic.convert(arguments.get(0), type),
                            Arithmetic.convert(arguments.get(1), type),
                            arguments.getLast()),
                    BuiltinType.BOOL,
                    site.location());
        }
        return new Expression.BuiltinCall(name, arguments, BuiltinType.BOOL, site.location());
    }

    private static boolean isResultPointer(Type type) {
        return type.isPointer()
                && type.pointee().isIntegral()
                && !type.pointee().isConst();
    }

    private Expression atomic(String name, List<Expression> arguments, Site site) {
        Location location = site.location();
        if (name.endsWith("_lock_free")
                && !arguments.isEmpty()
                && rules.constants.fold(arguments.getFirst()) instanceof Constant.Integer(long size)) {
            return Trees.bool(Long.bitCount(size) == 1 && size <= Long.BYTES, location);
        }
        boolean yieldsBool = name.contains("compare_exchange")
                || name.contains("bool_compare")
                || name.equals("__atomic_test_and_set")
                || name.endsWith("_lock_free");
        boolean yieldsValue = name.contains("fetch")
                || name.endsWith("load_n")
                || name.endsWith("exchange_n")
                || name.contains("val_compare")
                || name.equals("__sync_lock_test_and_set");
        if (yieldsValue
                && !yieldsBool
                && (arguments.isEmpty() || !arguments.getFirst().type().isPointer()))
            throw Problem.WRONG_ARGUMENT_COUNT.at(location, name);
        return new Expression.BuiltinCall(
                name,
                arguments,
                yieldsBool
                        ? BuiltinType.BOOL
                        : yieldsValue ? arguments.getFirst().type().pointee().unqualified() : BuiltinType.VOID,
                location);
    }
}
