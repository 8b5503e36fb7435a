package kiln.semantics.type;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.expression.VariadicBuiltins;
import kiln.semantics.initialise.Lifetimes;
import kiln.semantics.template.WrittenArgument;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Operator;

/** The intrinsics that yield a value, with which libraries implement [meta.unary] and [meta.rel]. */
public final class TypeTraits extends RuleSet {
    private enum Demand {
        VALID,
        NOTHROW,
        TRIVIAL
    }

    public TypeTraits(Rules rules) {
        super(rules);
    }

    public Expression evaluate(ExpressionSyntax.Intrinsic intrinsic, Scope scope) {
        Site site = new Site(scope, intrinsic.location());
        String name = intrinsic.name();
        List<WrittenArgument> written = rules.packs.arguments(intrinsic.arguments(), scope);
        if (written.isEmpty()) throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), name);
        if (name.equals("__builtin_va_arg"))
            return new VariadicBuiltins(rules, site)
                    .read(intrinsic.arguments().getFirst(), rules.templateArguments.type(written.getLast(), site));
        if (name.equals("__builtin_convertvector")) {
            return convertVector(
                    intrinsic.arguments().getFirst(), rules.templateArguments.type(written.getLast(), site), site);
        }
        if (name.startsWith("__array_")) return extent(name, written, site);
        List<Type> types = new ArrayList<>(written.size());
        for (WrittenArgument argument : written) types.add(rules.templateArguments.type(argument, site));
        // [meta.unary.prop] Access is checked as if in a context unrelated to the types.
        Site outside = new Site(Scope.of(rules.global), site.location());
        return Trees.bool(
                rules.errors.substituting(rules.global, Location.NONE, () -> holds(name, types, outside)),
                site.location());
    }

    private Expression extent(String name, List<WrittenArgument> written, Site site) {
        Type type = rules.templateArguments.type(written.getFirst(), site);
        List<Long> lengths = new ArrayList<>();
        for (; type instanceof ArrayType array; type = array.element()) lengths.add(Math.max(array.length(), 0));
        if (name.equals("__array_rank")) return Trees.size(lengths.size(), site.location());
        long dimension = rules.valueArguments.size(written.getLast(), site);
        return Trees.size(dimension < lengths.size() ? lengths.get((int) dimension) : 0, site.location());
    }

    private boolean holds(String name, List<Type> types, Site site) {
        Type type = types.getFirst();
        Type last = types.getLast();
        return switch (name) {
            case "__is_same", "__is_same_as" -> type == last;
            case "__is_class" -> type.isClass() && !type.asClass().isUnion();
            case "__is_union" -> type.isClass() && type.asClass().isUnion();
            case "__is_enum" -> type.isEnum();
            case "__is_scoped_enum" -> type.isScopedEnum();
            case "__is_void" -> type.isVoid();
            case "__is_integral" -> type.isIntegral();
            case "__is_floating_point" -> type.isFloating();
            case "__is_arithmetic" -> type.isArithmetic();
            case "__is_fundamental" -> type.unqualified() instanceof BuiltinType;
            case "__is_compound" -> !(type.unqualified() instanceof BuiltinType);
            case "__is_scalar" -> type.isScalar();
            case "__is_object" -> type.isObject();
            case "__is_signed" -> type.isArithmetic() && type.fundamental().isSigned();
            case "__is_unsigned" -> type.isArithmetic() && !type.fundamental().isSigned();
            case "__is_const" -> type.isConst();
            case "__is_volatile" -> type.isVolatile();
            case "__is_pointer" -> type.isPointer();
            case "__is_function" -> type.isFunction();
            case "__is_reference" -> type.isReference();
            case "__is_lvalue_reference" -> type instanceof ReferenceType reference && !reference.isRvalue();
            case "__is_rvalue_reference" -> type instanceof ReferenceType reference && reference.isRvalue();
            case "__is_array" -> type instanceof ArrayType array && array.length() != 0;
            case "__is_bounded_array" -> type instanceof ArrayType array && array.length() > 0;
            case "__is_unbounded_array" -> type instanceof ArrayType array && array.length() == ArrayType.UNKNOWN;
            case "__is_member_pointer" -> type.isMemberPointer();
            case "__is_member_function_pointer" ->
                type.unqualified() instanceof MemberPointerType pointer
                        && pointer.member().isFunction();
            case "__is_member_object_pointer" ->
                type.unqualified() instanceof MemberPointerType pointer
                        && !pointer.member().isFunction();
            case "__is_base_of" -> isBaseOf(type, last, site);
            case "__builtin_is_virtual_base_of" ->
                isBaseOf(type, last, site) && rules.hierarchy.derivesVirtually(last.asClass(), type.asClass());
            case "__is_pointer_interconvertible_base_of" ->
                isBaseOf(type, last, site)
                        && (type.asClass() == last.asClass() || rules.properties.isStandardLayout(last));
            case "__is_convertible", "__is_convertible_to" -> isConvertible(type, last, Demand.VALID, site);
            case "__is_nothrow_convertible" -> isConvertible(type, last, Demand.NOTHROW, site);
            case "__is_assignable" -> isAssignable(type, last, Demand.VALID, site);
            case "__is_nothrow_assignable" -> isAssignable(type, last, Demand.NOTHROW, site);
            case "__is_trivially_assignable" -> isAssignable(type, last, Demand.TRIVIAL, site);
            case "__is_invocable" -> meets(Demand.VALID, () -> rules.calls.invoke(declvals(types, site), site));
            case "__is_nothrow_invocable" ->
                meets(Demand.NOTHROW, () -> rules.calls.invoke(declvals(types, site), site));
            case "__reference_constructs_from_temporary", "__reference_binds_to_temporary" ->
                bindsTemporary(type, last, true, site);
            case "__reference_converts_from_temporary" -> bindsTemporary(type, last, false, site);
            default -> holdsOfComplete(name, types, site);
        };
    }

    private boolean holdsOfComplete(String name, List<Type> types, Site site) {
        Type type = types.getFirst();
        boolean mayBeIncomplete = type instanceof ArrayType array
                && array.length() == ArrayType.UNKNOWN
                && (name.endsWith("structible") || name.equals("__is_layout_compatible"));
        if (type.innermostElement().isClass() && !mayBeIncomplete)
            rules.classes.requireComplete(type.innermostElement(), site.location());
        TypeProperties properties = rules.properties;
        return switch (name) {
            case "__is_constructible" -> isConstructible(types, Demand.VALID, site);
            case "__is_nothrow_constructible" -> isConstructible(types, Demand.NOTHROW, site);
            case "__is_trivially_constructible" -> isConstructible(types, Demand.TRIVIAL, site);
            case "__is_destructible" -> isDestructible(type, Demand.VALID, site);
            case "__is_nothrow_destructible" -> isDestructible(type, Demand.NOTHROW, site);
            case "__is_trivially_destructible" -> isDestructible(type, Demand.TRIVIAL, site);
            case "__is_empty" ->
                type.isClass()
                        && !type.asClass().isUnion()
                        && type.asClass().layout().isEmpty();
            case "__is_final" -> type.isClass() && type.asClass().is(ClassEntity.Trait.FINAL);
            case "__is_polymorphic" -> type.isClass() && type.asClass().is(ClassEntity.Trait.POLYMORPHIC);
            case "__is_abstract" -> type.isClass() && rules.overriding.isAbstract(type.asClass());
            case "__has_virtual_destructor" ->
                type.isClass()
                        && rules.specialMembers.destructor(type.asClass()).is(Function.Trait.VIRTUAL);
            case "__is_aggregate" -> properties.isAggregate(type);
            case "__is_trivial" -> properties.isTrivial(type);
            case "__is_trivially_copyable", "__is_trivially_relocatable" -> properties.isTriviallyCopyable(type);
            case "__is_standard_layout" -> properties.isStandardLayout(type);
            case "__is_pod" -> properties.isTrivial(type) && properties.isStandardLayout(type);
            case "__is_literal_type", "__is_literal" -> properties.isLiteral(type);
            case "__builtin_is_implicit_lifetime" ->
                type.isArray() || properties.isAggregate(type) || properties.isTriviallyCopyable(type);
            case "__is_layout_compatible" ->
                rules.classes.isComplete(types.getLast(), site.location())
                        ? properties.areLayoutCompatible(type, types.getLast())
                        : type.unqualified() == types.getLast().unqualified();
            case "__has_unique_object_representations" -> properties.hasUniqueRepresentations(type);
            case "__has_trivial_destructor" ->
                !type.isVoid() && !type.isFunction() && properties.hasTrivialDestructor(type);
            case "__has_trivial_constructor" ->
                !type.isReference() && properties.hasTrivial(type, SpecialMembers.Kind.DEFAULT_CONSTRUCTOR);
            case "__has_trivial_copy" -> properties.hasTrivial(type, SpecialMembers.Kind.COPY_CONSTRUCTOR);
            case "__has_trivial_assign" ->
                !type.isConst()
                        && !type.isReference()
                        && properties.hasTrivial(type, SpecialMembers.Kind.COPY_ASSIGNMENT);
            case "__has_nothrow_constructor" -> isConstructible(List.of(type.innermostElement()), Demand.NOTHROW, site);
            case "__has_nothrow_copy" -> copiesWithoutThrowing(type, SpecialMembers.Kind.COPY_CONSTRUCTOR);
            case "__has_nothrow_assign" ->
                !type.isConst() && type.isObject() && copiesWithoutThrowing(type, SpecialMembers.Kind.COPY_ASSIGNMENT);
            default -> throw new Unsupported(site.location(), "the intrinsic " + name);
        };
    }

    /** GCC's old traits ask about every copying member, rather than the one that a call would choose. */
    private boolean copiesWithoutThrowing(Type type, SpecialMembers.Kind kind) {
        ClassEntity entity = TypeProperties.elementClass(type);
        if (entity == null) return !type.isVoid() && !type.isFunction();
        rules.specialMembers.declareImplicit(entity);
        return rules.specialMembers.eligible(entity, kind.functionName()).stream()
                .filter(function -> SpecialMembers.kindOf(function) == kind)
                .allMatch(rules.exceptions::isNoexcept);
    }

    private boolean isBaseOf(Type base, Type derived, Site site) {
        if (!base.isClass()
                || !derived.isClass()
                || base.asClass().isUnion()
                || derived.asClass().isUnion()) return false;
        if (base.asClass() == derived.asClass()) return true;
        rules.classes.requireStarted(derived.asClass(), site.location());
        return derived.asClass().derivesFrom(base.asClass());
    }

    private static List<Operand> declvals(List<Type> types, Site site) {
        List<Operand> operands = new ArrayList<>(types.size());
        for (Type type : types) {
            if (!TypeElaborator.isReferenceable(type))
                throw Problem.INVALID_TYPE.at(site.location(), "a reference to", type);
            operands.add(new Operand.Value(Trees.runTimeOnly("std::declval", type.reference(true), site.location())));
        }
        return operands;
    }

    private boolean meets(Demand demand, Supplier<Expression> construct) {
        Expression expression = orNull(construct);
        if (expression == null) return false;
        return switch (demand) {
            case VALID -> true;
            case NOTHROW -> !rules.exceptions.canThrow(expression);
            case TRIVIAL ->
                !Operands.anyMatch(
                        expression,
                        part -> Operands.callee(part) != null
                                || (part instanceof Expression.Materialize
                                        && !rules.properties.hasTrivialDestructor(part.type())));
        };
    }

    private boolean isConstructible(List<Type> types, Demand demand, Site site) {
        Type type = types.getFirst();
        // A trivial destructor is not called here, so what it may throw does not count.
        return (isDestructible(type, demand, site)
                        || (demand == Demand.NOTHROW && isDestructible(type, Demand.TRIVIAL, site)))
                && meets(
                        demand,
                        () -> rules.initialization.direct(declvals(types.subList(1, types.size()), site), type, site));
    }

    private boolean isDestructible(Type type, Demand demand, Site site) {
        if (type.isVoid() || type.isFunction() || (type instanceof ArrayType array && array.length() < 0)) return false;
        if (!isValid(() -> rules.specialMembers.useDestructor(type, site))) return false;
        return demand == Demand.VALID
                || (demand == Demand.TRIVIAL
                        ? rules.properties.hasTrivialDestructor(type)
                        : !rules.exceptions.destructorCanThrow(type));
    }

    private boolean isAssignable(Type target, Type source, Demand demand, Site site) {
        return meets(demand, () -> {
            List<Operand> operands = declvals(List.of(target, source), site);
            return rules.operators.binary(Operator.ASSIGN, operands.getFirst(), operands.getLast(), site);
        });
    }

    private boolean isConvertible(Type from, Type to, Demand demand, Site site) {
        if (from.isVoid() || to.isVoid()) return from.isVoid() && to.isVoid();
        return !to.isArray()
                && !to.isFunction()
                && meets(demand, () -> {
                    Expression result = rules.initialization.copy(
                            declvals(List.of(from), site).getFirst(), to, site);
                    rules.specialMembers.useDestructor(to, site);
                    return result;
                });
    }

    private boolean bindsTemporary(Type reference, Type source, boolean direct, Site site) {
        if (!reference.isReference() || source.isVoid()) return false;
        Operand operand = new Operand.Value(
                Trees.runTimeOnly("a value", source.isFunction() ? source.reference(false) : source, site.location()));
        Expression bound = orNull(() -> direct
                ? rules.initialization.direct(List.of(operand), reference, site)
                : rules.initialization.copy(operand, reference, site));
        return bound != null && Lifetimes.boundTemporary(bound) != null;
    }

    /** Converts each element of a vector. */
    private Expression convertVector(ArgumentSyntax operand, Type type, Site site) {
        if (!(operand instanceof ArgumentSyntax.OfValue(var written)))
            throw Problem.WRONG_TEMPLATE_ARGUMENT.at(operand.location(), "a value");
        Expression source = Trees.decay(rules.expressions.value(written.expression(), site.scope()));
        if (!(source.type().unqualified() instanceof VectorType from
                && type.unqualified() instanceof VectorType to
                && from.length() == to.length())) throw Problem.INVALID_CAST.at(site.location(), source.type(), type);
        return Trees.convert(Expression.ConversionKind.ARITHMETIC, source, to);
    }
}
