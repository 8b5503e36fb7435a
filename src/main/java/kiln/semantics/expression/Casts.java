package kiln.semantics.expression;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Category;
import kiln.model.tree.Expression;
import kiln.model.tree.Expression.ConversionKind;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Qualifications;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.overload.ConversionSequence;
import kiln.semantics.overload.ImplicitConversions;
import kiln.semantics.overload.ImplicitConversions.Users;
import kiln.source.Location;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [expr.cast], [expr.type.conv] The casts. Each private form gives null if it does not apply. */
public final class Casts extends RuleSet {
    public Casts(Rules rules) {
        super(rules);
    }

    Expression elaborate(ExpressionSyntax.Cast cast, Site site) {
        Type type = rules.types.concrete(cast.type(), site.scope());
        Operand operand = rules.expressions.operand(cast.operand(), site.scope());
        Expression result = checked(
                switch (cast.style()) {
                    case STATIC -> tryStatic(operand, type, true, site);
                    case C_STYLE ->
                        rules.c == null
                                ? tryAny(operand, type, site)
                                : rules.c.conversions.cast(
                                        rules.expressions.resolve(Builtins.adapt(operand, type), site), type, site);
                    case CONST -> tryConst(rules.expressions.resolve(operand, site), type, site);
                    case REINTERPRET -> tryReinterpret(rules.expressions.resolve(operand, site), type, false);
                    case DYNAMIC -> tryDynamic(rules.expressions.resolve(operand, site), type, site);
                    case BIT_CAST -> tryBitCast(rules.expressions.resolve(operand, site), type, site);
                },
                operand,
                type,
                site);
        if (!rules.global.leniency().isAt(cast.type().declarator().location())) return result;
        rules.global.leniency().note(site.location());
        return type.isPointer() && !(result instanceof Expression.Convert)
                ? new Expression.Convert(
                        ConversionKind.NO_OPERATION, result, result.type(), Category.PRVALUE, site.location())
                : result;
    }

    public Expression staticCast(Operand operand, Type type, Site site) {
        return checked(tryStatic(operand, type, true, site), operand, type, site);
    }

    private static Expression checked(@Nullable Expression result, Operand operand, Type type, Site site) {
        if (result == null) {
            Object source = switch (operand) {
                case Operand.Value(var value) -> value.type();
                case Operand.Overloads overloads -> overloads.name();
                case Operand.Braced _ -> "{...}";
            };
            throw Problem.INVALID_CAST.at(site.location(), source, type);
        }
        // [class.union] Assigning to a cast of a member, unlike the member itself, begins no lifetime.
        if (type.isReference()
                && (result instanceof Expression.Member
                        || (result instanceof Expression.Dereference element && element.isSubscript())))
            return new Expression.Convert(
                    ConversionKind.NO_OPERATION, result, Trees.typeOf(type), Trees.categoryOf(type), site.location());
        return type.isArray()
                ? result
                : relocated(Trees.retype(result, Trees.typeOf(type), Trees.categoryOf(type)), site.location());
    }

    /** Faults are shown at the cast, and the result of one is no null pointer constant. */
    static Expression relocated(Expression result, Location location) {
        if (result instanceof Expression.Literal literal)
            return new Expression.Literal(literal.value(), literal.type(), location);
        // [conv.prom] Nor is it a bit-field, which would be promoted by its width.
        if (result instanceof Expression.Load load && Trees.isBitField(load.operand()))
            return new Expression.Convert(
                    ConversionKind.NO_OPERATION, result, result.type(), Category.PRVALUE, location);
        return result instanceof Expression.Convert convert
                ? new Expression.Convert(
                        convert.kind(), convert.operand(), convert.type(), convert.category(), location)
                : result;
    }

    /** [expr.type.conv] */
    public Expression functional(Type declared, Initializer initializer, Site site) {
        Type type = PlaceholderType.within(declared) == null
                ? declared
                : rules.placeholders.deduce(declared, initializer, site);
        List<Operand> arguments = initializer.arguments();
        Operand.Braced list = initializer.list();
        if (list == null
                && arguments.size() == 1
                && !type.isClass()
                && !(arguments.getFirst() instanceof Operand.Braced))
            return checked(tryAny(arguments.getFirst(), type, site), arguments.getFirst(), type, site);
        if (type.isVoid() && (list == null ? arguments : list.elements()).isEmpty())
            return new Expression.Zero(BuiltinType.VOID, site.location());
        rules.specialMembers.useDestructor(type, site);
        if (type.isFunction() || type.isVoid() || (type.isArray() && list == null))
            throw Problem.INVALID_TYPE.at(site.location(), "an object of type", type);
        if (!type.isReference())
            rules.classes.requireComplete(
                    type instanceof ArrayType array && list != null ? array.element() : type, site.location());
        Expression value = rules.initialization.of(initializer, type, site);
        return relocated(
                type.isArray()
                        ? Trees.retype(value, value.type().with(type.qualifiers()))
                        : Trees.retype(value, Trees.typeOf(type), Trees.categoryOf(type)),
                site.location());
    }

    private @Nullable Expression tryAny(Operand given, Type type, Site site) {
        Operand operand = Builtins.adapt(given, type);
        Expression source = operand instanceof Operand.Value(var value) ? value : null;
        Expression result = source == null ? null : tryConst(source, type, site);
        if (result == null) result = tryStatic(operand, type, false, site);
        if (result != null || type.isClass()) return result;
        Expression chosen = operand instanceof Operand.Overloads overloads
                ? rules.addresses.select(overloads, type, true, site)
                : source;
        return chosen != null && source == null
                ? tryAny(new Operand.Value(chosen), type, site)
                : tryReinterpret(rules.expressions.resolve(operand, site), type, true);
    }

    /** [expr.static.cast] A cast in C's notation is not {@code strict}: it ignores access, and may drop qualifiers. */
    private @Nullable Expression tryStatic(Operand operand, Type type, boolean strict, Site site) {
        if (type.isVoid())
            return Trees.convert(
                    ConversionKind.TO_VOID,
                    rules.values.discard(Expressions.usable(rules.expressions.resolve(operand, site)), site),
                    BuiltinType.VOID);
        if (type.isClass() || (type.isArray() && since(Standard.CXX20)))
            return rules.initialization.direct(List.of(operand), type, site);
        if (operand instanceof Operand.Value(var source)) {
            Expression result = type instanceof ReferenceType reference
                    ? staticReference(source, reference, strict, site)
                    : staticScalar(source, type.unqualified(), strict, site);
            if (result != null) return result;
        }
        ConversionSequence sequence = rules.implicit.find(operand, type, Users.ALSO_EXPLICIT, site);
        Expression member = operand instanceof Operand.Overloads overloads
                        && type.isMemberPointer()
                        && (sequence == null || !strict)
                ? rules.addresses.select(overloads, type, true, site)
                : null;
        Expression moved = member == null ? null : staticScalar(member, type.unqualified(), strict, site);
        return moved != null || sequence == null ? moved : rules.initialization.apply(sequence, operand, type, site);
    }

    private @Nullable Expression staticReference(
            Expression source, ReferenceType reference, boolean strict, Site site) {
        Type referent = reference.referent();
        if (strict && !Qualifiers.includes(referent.qualifiers(), source.type().qualifiers())) return null;
        if (!source.isLvalue() && !ImplicitConversions.acceptsRvalues(reference)) return null;
        if (referent.unqualified() == source.type().unqualified())
            return source.isPrvalue() || (Trees.isBitField(source) && !ImplicitConversions.acceptsRvalues(reference))
                    ? null
                    : Trees.isBitField(source) ? rules.values.materialize(Trees.load(source), site) : source;
        if (rules.hierarchy.isDerived(source.type(), referent, site.location()))
            return rules.hierarchy.toBase(rules.values.glvalue(source, site), referent.asClass(), strict, site);
        if (!rules.hierarchy.isDerived(referent, source.type(), site.location())
                || (!source.isLvalue() && !reference.isRvalue())) return null;
        return rules.hierarchy.toDerived(rules.values.glvalue(source, site), referent.asClass(), strict, site);
    }

    private @Nullable Expression staticScalar(Expression source, Type to, boolean strict, Site site) {
        Type from = source.type().decayed();
        boolean numeric = (from.isArithmetic() || from.isEnum()) && (to.isArithmetic() || to.isEnum());
        if (numeric || (from.isNullptr() && to.isBool()) || (from.isComplex() && to.isArithmetic()))
            return Arithmetic.convert(Trees.decay(source), to);
        if (strict && Qualifications.castsAwayConstness(from, to)) return null;
        if (from.isPointer() && to.isPointer()) {
            Type object = from.pointee();
            Type wanted = to.pointee();
            if (object.isVoid() && wanted.isObject())
                return Trees.convert(ConversionKind.FROM_VOID_POINTER, Trees.decay(source), to);
            if (wanted.isVoid() && object.isObject())
                return Trees.convert(ConversionKind.TO_VOID_POINTER, Trees.decay(source), to);
            if (rules.hierarchy.isDerived(object, wanted, site.location()))
                return rules.hierarchy.toBase(Trees.decay(source), wanted.asClass(), strict, site);
            if (rules.hierarchy.isDerived(wanted, object, site.location()))
                return rules.hierarchy.toDerived(Trees.decay(source), wanted.asClass(), strict, site);
        }
        if (from instanceof MemberPointerType one
                && to instanceof MemberPointerType other
                && Qualifications.converts(
                        MemberPointerType.of(other.owner(), one.member().unqualified()),
                        MemberPointerType.of(other.owner(), other.member().unqualified()))) {
            if (rules.hierarchy.isDerived(other.owner(), one.owner(), site.location()))
                return rules.standard.apply(source, to, strict, site);
            if (!rules.hierarchy.isDerived(one.owner(), other.owner(), site.location())) return null;
            ClassEntity derived = one.owner().asClass();
            return new Expression.ConvertClass(
                    Trees.decay(source),
                    derived,
                    rules.hierarchy.nonVirtualPath(derived, other.owner().asClass(), strict, site),
                    true,
                    to,
                    Category.PRVALUE,
                    site.location());
        }
        return null;
    }

    /** [expr.const.cast] */
    private @Nullable Expression tryConst(Expression source, Type type, Site site) {
        if (type instanceof ReferenceType reference) {
            boolean categoryFits =
                    reference.isRvalue() ? !source.isPrvalue() || source.type().isClass() : source.isLvalue();
            return categoryFits
                            && source.type().isObject()
                            && !Trees.isBitField(source)
                            && Qualifications.areSimilar(source.type(), reference.referent())
                    ? rules.values.glvalue(source, site)
                    : null;
        }
        boolean pointsToData = type.isPointer()
                ? !type.pointee().isFunction()
                : type.unqualified() instanceof MemberPointerType pointer
                        && !pointer.member().isFunction();
        return pointsToData && Qualifications.areSimilar(source.type().decayed(), type) ? Trees.decay(source) : null;
    }

    /** [expr.reinterpret.cast] */
    private static @Nullable Expression tryReinterpret(Expression source, Type type, boolean mayDropQualifiers) {
        if (type instanceof ReferenceType reference) {
            if (source.isPrvalue()
                    || Trees.isBitField(source)
                    || (!mayDropQualifiers
                            && Qualifications.castsAwayConstness(
                                    source.type().pointer(),
                                    reference.referent().pointer()))) return null;
            return new Expression.Convert(
                    ConversionKind.REINTERPRET,
                    source,
                    reference.referent(),
                    Trees.categoryOf(type),
                    source.location());
        }
        Type from = source.type().decayed();
        Type to = type.unqualified();
        if (!from.isScalar() || !to.isScalar() || (!mayDropQualifiers && Qualifications.castsAwayConstness(from, to)))
            return null;
        return canReinterpret(from, to) ? Trees.convert(ConversionKind.REINTERPRET, Trees.decay(source), to) : null;
    }

    private static boolean canReinterpret(Type from, Type to) {
        if (from == to) return !to.isFloating() && !to.isNullptr();
        if (to.isIntegral() && (from.isPointer() || from.isNullptr())) return Sizes.sizeOf(to) >= Sizes.sizeOf(from);
        if (to.isPointer()) return from.isPointer() || from.isIntegralOrEnum();
        if (from.isVector() || to.isVector()) return Sizes.sizeOf(from) == Sizes.sizeOf(to);
        return from instanceof MemberPointerType one
                && to instanceof MemberPointerType other
                && one.member().isFunction() == other.member().isFunction();
    }

    /** [expr.dynamic.cast] */
    private @Nullable Expression tryDynamic(Expression source, Type type, Site site) {
        if (type instanceof ReferenceType reference
                ? !reference.isRvalue() && !source.isLvalue()
                : !type.isPointer() || !source.type().decayed().isPointer()) return null;
        Expression operand = type.isReference() ? rules.values.glvalue(source, site) : Trees.decay(source);
        Type from = type.isReference() ? operand.type() : operand.type().pointee();
        Type to = type.isReference() ? type.nonReference() : type.pointee();
        if (!from.isClass()
                || !(to.isClass() || to.isVoid())
                || !Qualifiers.includes(to.qualifiers(), from.qualifiers())) return null;
        rules.classes.requireComplete(from, site.location());
        if (to.isClass()) rules.classes.requireComplete(to, site.location());
        if (rules.hierarchy.isSameOrDerived(from, to, site.location()))
            return rules.hierarchy.toBase(operand, to.asClass(), true, site);
        return from.asClass().is(ClassEntity.Trait.POLYMORPHIC)
                ? new Expression.DynamicCast(operand, Trees.typeOf(type), Trees.categoryOf(type), site.location())
                : null;
    }

    /** [bit.cast] */
    private @Nullable Expression tryBitCast(Expression source, Type type, Site site) {
        rules.classes.requireComplete(type, site.location());
        rules.classes.requireComplete(source.type(), site.location());
        boolean valid = !type.isArray()
                && rules.properties.isTriviallyCopyable(type)
                && rules.properties.isTriviallyCopyable(source.type())
                && Sizes.sizeOf(type) == Sizes.sizeOf(source.type());
        return valid
                ? Trees.convert(ConversionKind.BIT_CAST, rules.values.glvalue(source, site), type.unqualified())
                : null;
    }
}
