package kiln.model.problem;

import java.util.Arrays;
import java.util.List;
import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Report;
import kiln.source.Location;

/** Each way of being ill-formed, with the paragraph that it breaks. A message is built only if it is shown. */
public enum Problem {
    EXPECTED("gram", "expected {}, not {}"),
    UNCLOSED_BRACKET("gram", "this '{}' is never closed"),
    NESTED_TOO_DEEPLY(Kind.LIMIT, "implimits", "brackets are nested more than {} deep"),
    INSTANTIATED_TOO_DEEPLY(
            Kind.LIMIT,
            "temp.inst",
            "template instantiations are nested more than {} deep; -ftemplate-depth changes the limit"),
    NEEDS_LATER_STANDARD("intro.compliance", "{} needs {}"),
    NEEDS_HEADER("headers", "this needs 'std::{}', whose header has not been included"),
    NOT_ALLOWED_HERE("gram", "{} is not allowed here"),
    MALFORMED_LITERAL("lex.literal", "{}"),
    DUPLICATE_SPECIFIER("dcl.spec", "'{}' is specified twice"),
    CONFLICTING_SPECIFIERS("dcl.type", "these type specifiers do not go together"),
    MISPLACED_SPECIFIER("dcl.spec", "a specifier here cannot be applied to {}"),
    INVALID_ATTRIBUTE("dcl.attr", "the argument of '{}' is invalid"),

    UNDECLARED("basic.lookup", "'{}' is not declared"),
    NO_MEMBER("class.member.lookup", "there is no member '{}' in '{}'"),
    HAS_NO_MEMBERS("basic.lookup.qual", "'{}' is not a class, so it has no members"),
    AMBIGUOUS_NAME("basic.lookup", "the name '{}' is ambiguous"),
    NOT_A_TYPE("dcl.type.simple", "'{}' does not name a type"),
    NOT_A_TEMPLATE("temp.names", "'{}' is not a template"),
    NOT_A_VALUE("expr.prim.id", "'{}' does not name a value"),
    INACCESSIBLE("class.access", "'{}' is private or protected here"),
    INACCESSIBLE_BASE("class.access.base", "'{}' is an inaccessible base of '{}'"),

    MISSING_TYPE("dcl.type", "'{}' is declared without a type"),
    INVALID_TYPE("dcl.meaning", "there cannot be {} '{}'"),
    INVALID_BOUND("dcl.array", "{} is not a valid size"),
    INCOMPLETE("basic.types.general", "'{}' is incomplete"),
    NOT_INTEGRAL("expr.const", "'{}' is not an integral type"),
    REDECLARED("basic.scope.scope", "'{}' conflicts with an earlier declaration"),
    REDEFINED("basic.def.odr", "'{}' is defined twice"),
    NO_MATCHING_DECLARATION("dcl.meaning", "'{}' matches no earlier declaration"),
    USED_IN_OWN_DEFINITION("dcl.spec.auto", "'{}' is used in its own definition"),
    WRONG_CLASS_KEY("dcl.type.elab", "'{}' is not that kind of type"),
    STATIC_ASSERTION(Kind.STATIC_ASSERT, "dcl.pre", "static assertion failed{}"),
    CANNOT_DECOMPOSE("dcl.struct.bind", "'{}' cannot be decomposed"),
    WRONG_BINDING_COUNT("dcl.struct.bind", "{} names are given, but '{}' has {} elements"),
    PLACEHOLDER_NOT_ALLOWED("dcl.spec.auto", "a type cannot be deduced here"),
    CANNOT_DEDUCE("dcl.type.auto.deduct", "'{}' cannot be deduced from this initialiser"),
    INCONSISTENT_DEDUCTION("dcl.spec.auto", "the type was deduced as '{}', and here as '{}'"),
    USED_BEFORE_DEDUCTION("dcl.spec.auto", "'{}' is used before its return type is deduced"),

    NOT_LITERAL("dcl.constexpr", "'{}' is not a literal type"),
    NOT_IN_CONSTEXPR("dcl.constexpr", "a constexpr function cannot have {}"),
    NEVER_CONSTANT(
            Kind.NOT_CONSTANT, "dcl.constexpr", "this constexpr function can never give a constant: it always {}"),
    CONSTEXPR_MISMATCH("dcl.constexpr", "the declarations of '{}' differ in constexpr or consteval"),
    ESCAPING_IMMEDIATE_FUNCTION(Kind.NOT_CONSTANT, "expr.prim.id", "the consteval function '{}' can only be called"),

    INVALID_BASE("class.derived", "'{}' cannot be a base here"),
    NOT_A_BASE("class.derived", "'{}' is not a base of '{}'"),
    AMBIGUOUS_BASE("conv.ptr", "'{}' is an ambiguous base of '{}'"),
    THROUGH_VIRTUAL_BASE("expr.static.cast", "'{}' is a virtual base of '{}'"),
    ABSTRACT("class.abstract", "'{}' is abstract"),
    OVERRIDES_NOTHING("class.virtual", "'{}' is not virtual, or overrides nothing"),
    INVALID_OVERRIDE("class.virtual", "'{}' cannot override '{}'"),
    IN_CLASS_INITIALIZER(
            "class.static.data",
            "a static member of type '{}' must be constexpr or inline to be initialised in its class"),
    NON_TRIVIAL_VARIANT("class.union", "the member '{}' prevents a defaulted definition"),
    CANNOT_BE_DEFAULTED("dcl.fct.def.default", "'{}' cannot be defaulted"),
    INITIALIZED_TWICE("class.base.init", "'{}' has more than one initialiser"),

    CANNOT_CONVERT("dcl.init", "'{}' does not convert to '{}'"),
    CANNOT_BIND("dcl.init.ref", "this '{}' cannot be bound to '{}'"),
    AMBIGUOUS_CONVERSION("over.best.ics", "the conversion to '{}' is ambiguous"),
    NARROWING("dcl.init.list", "converting '{}' to '{}' narrows it"),
    UNBOUND_REFERENCE("dcl.init.ref", "a reference of type '{}' needs an initialiser"),
    UNINITIALIZED_CONSTANT("dcl.init", "'{}' needs an initialiser"),
    TOO_MANY_INITIALIZERS("dcl.init", "too many initialisers for '{}'"),
    NOT_AN_AGGREGATE("dcl.init.list", "'{}' is not an aggregate, so it takes no designators"),
    WRONG_DESIGNATOR("dcl.init.aggr", "'{}' is not a member of '{}', or is out of order"),
    NO_SUCH_ELEMENT("C17 6.7.9", "{} is not the index of an element of '{}'"),
    STATIC_INITIALIZER(Kind.NOT_CONSTANT, "C17 6.7.9", "'{}' has static storage, so its initialiser must be constant"),
    NO_ASSOCIATION("C17 6.5.1.1", "nothing here is chosen for '{}'"),
    CIRCULAR_CONSTRUCTION("dcl.init", "the argument of '{}' can be passed only by calling that constructor again"),
    EXPLICIT_CONSTRUCTOR("over.match.list", "this would use an explicit constructor of '{}'"),

    INVALID_OPERAND("expr.unary", "{} does not apply to '{}'"),
    INVALID_OPERANDS("expr.compound", "{} does not apply to '{}' and '{}'"),
    INVALID_CAST("expr.cast", "'{}' cannot be cast to '{}' in this way"),
    NOT_ASSIGNABLE("expr.ass", "this '{}' cannot be modified"),
    NOT_CALLABLE("expr.call", "'{}' cannot be called"),
    WRONG_ARGUMENT_COUNT("expr.call", "these are not the arguments that '{}' takes"),
    DELETED("dcl.fct.def.delete", "'{}' is deleted"),
    DELETED_BECAUSE("dcl.fct.def.delete", "'{}' is deleted: {}"),
    PACK_INDEX("temp.variadic", "index {} is outside the pack '{}', which has {} element(s)"),
    UNRESOLVED_OVERLOAD("over.over", "nothing here tells which '{}' is meant"),
    NO_OBJECT("expr.prim.id", "'{}' needs an object"),
    WRONG_DESTRUCTOR("expr.prim.id.dtor", "this is not the destructor of '{}'"),
    BIT_FIELD_ADDRESS("class.bit", "a bit-field has no address"),
    NOT_CAPTURED("basic.def.odr", "'{}' is not captured"),
    NOT_CAPTURABLE("expr.prim.lambda.capture", "'{}' is not a local variable"),
    JUMP_BYPASSES("stmt.dcl", "this jumps into {}"),
    INVALID_SIGNATURE("dcl.fct", "'{}' {}"),
    INVALID_SPECIALIZATION("temp.spec.partial", "this partial specialisation {}"),
    DUPLICATE_CASE("stmt.switch", "this label repeats an earlier one"),

    WRONG_TEMPLATE_ARGUMENT("temp.arg", "this template argument should be {}"),
    WRONG_TEMPLATE_ARGUMENT_COUNT("temp.arg", "too {} template arguments for '{}'"),
    NOT_STRUCTURAL("temp.param", "a template parameter cannot have type '{}'"),
    AMBIGUOUS_SPECIALIZATION("temp.spec.partial.match", "several partial specialisations match '{}'"),
    SPECIALIZED_AFTER_USE("temp.expl.spec", "'{}' is specialised after it has been instantiated"),
    UNSATISFIED("temp.constr", "the constraints of '{}' are not satisfied"),
    CONSTRAINT_NOT_BOOL("temp.constr.atomic", "a constraint must have type bool, not '{}'"),
    NOT_REFLECTABLE("expr.reflect", "^^ does not apply to {}"),
    WRONG_SPLICE("basic.splice", "{} cannot be spliced as {}"),
    INVALID_ANNOTATION("dcl.attr.annotation", "an annotation cannot point to a string literal or a temporary"),
    METACLASS_DEFINES_NOTHING("class.pre", "the metaclass has not injected a class named '{}'"),
    INJECTED_TOO_DEEPLY(
            Kind.LIMIT, "implimits", "injections are nested more than {} deep; -ftemplate-depth changes the limit"),
    CONSTEVAL_ONLY(
            Kind.NOT_CONSTANT,
            "basic.types.general",
            "a value of the consteval-only type '{}' cannot exist at run time"),

    NOT_A_PACK("temp.variadic", "'{}' is not a pack"),
    NOTHING_TO_EXPAND("temp.variadic", "the ellipsis has no pack to expand"),
    UNEXPANDED_PACK("temp.variadic", "a pack in this declaration is not expanded"),
    PACK_LENGTHS_DIFFER("temp.variadic", "the packs of this expansion have different lengths"),
    EMPTY_FOLD("temp.variadic", "a fold over '{}' needs at least one element");

    private final Kind kind;
    private final String rule;
    private final String pattern;

    Problem(String rule, String pattern) {
        this(Kind.ILL_FORMED, rule, pattern);
    }

    Problem(Kind kind, String rule, String pattern) {
        this.kind = kind;
        this.rule = rule;
        this.pattern = pattern;
    }

    public IllFormed at(Location location, Object... arguments) {
        return new IllFormed(new Report(location, new Occurrence(this, Arrays.asList(arguments))));
    }

    private record Occurrence(Problem problem, List<Object> arguments) implements Diagnostic {
        @Override
        public Kind kind() {
            return problem.kind;
        }

        @Override
        public String rule() {
            return problem.rule;
        }

        @Override
        public String message() {
            return Diagnostic.fill(problem.pattern, arguments);
        }
    }
}
