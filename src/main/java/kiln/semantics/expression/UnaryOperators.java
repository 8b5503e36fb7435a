package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Computation;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.options.Standard;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.c.CRules;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.type.VariableLengthArrays;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [expr.unary] The built-in unary operators, with {@code typeid} and {@code offsetof}. */
public final class UnaryOperators extends RuleSet {
    public UnaryOperators(Rules rules) {
        super(rules);
    }

    /** [expr.unary.op] A qualified name with no parentheses forms a pointer to member. */
    Operand addressOf(ExpressionSyntax syntax, Site site) {
        if (syntax instanceof ExpressionSyntax.Id(Name.Splice splice, var _))
            return rules.splices.address(splice, site);
        Operand operand;
        if (syntax instanceof ExpressionSyntax.Id id
                && id.name() instanceof Name.Simple name
                && name.qualifier() != null) {
            Found found = rules.names.resolve(name, site.scope(), Filter.ANY);
            if (!found.isEmpty() && found.first() instanceof Field)
                return new Operand.Value(memberPointer((Field) found.single(name), found, site));
            operand = rules.ids.named(name, found, site.at(name.location()));
        } else {
            operand = rules.expressions.operand(syntax, site.scope());
            if (syntax instanceof ExpressionSyntax.Parenthesized
                    && operand instanceof Operand.Overloads overloads
                    && !overloads.found().isEmpty()
                    && overloads.found().declarations().stream()
                            .allMatch(each ->
                                    FunctionTemplate.prototypeOf(each.entity()).hasThis()))
                throw Problem.NO_OBJECT.at(site.location(), overloads.name());
        }
        return addressOf(operand, site);
    }

    public Operand addressOf(Operand operand, Site site) {
        if (operand instanceof Operand.Overloads overloads && !overloads.addressTaken())
            return overloads.withAddressTaken();
        return new Operand.Value(
                rules.operators.prefix(Operator.AMPERSAND, rules.expressions.resolve(operand, site), site));
    }

    public Expression memberPointer(Field field, Found found, Site site) {
        rules.access.check(found.namingClass(), found.declarations().getFirst(), found.namingClass(), site);
        if (field.isBitField()) throw Problem.BIT_FIELD_ADDRESS.at(site.location());
        if (found.ambiguousBases()) throw Problem.AMBIGUOUS_NAME.at(site.location(), field.name());
        if (field.type().isReference())
            throw Problem.INVALID_TYPE.at(site.location(), "a member pointer to", field.type());
        ClassEntity owner = DataMembers.pathTo(field).getFirst().parent();
        return new Expression.Literal(
                pointerTo(field), MemberPointerType.of(owner.type(), field.type()), site.location());
    }

    static Constant pointerTo(Field field) {
        List<Field> path = DataMembers.pathTo(field);
        long adjustment = 0;
        for (Field holder : path.subList(0, path.size() - 1))
            adjustment += holder.parent().layout().offsetOf(holder);
        return new Constant.MemberPointer(field, adjustment);
    }

    public Expression apply(Operator operator, Expression operand, Site site) {
        Location location = site.location();
        Type type = operand.type().decayed();
        if (operator == Operator.NOT)
            return type.isVector()
                    ? BinaryOperators.testVector(Operator.EQUAL, operand, site)
                    : Trees.not(rules.values.toBool(operand, site));
        if (operator == Operator.AMPERSAND) {
            if (Trees.isBitField(operand)) throw Problem.BIT_FIELD_ADDRESS.at(location);
            if (operand.isLvalue())
                return new Expression.AddressOf(operand, operand.type().pointer(), location);
        } else if (type.isPointer()
                && (operator == Operator.PLUS
                        || (operator == Operator.STAR && !type.pointee().isVoid()))) {
            return operator == Operator.PLUS ? Trees.decay(operand) : Trees.dereference(Trees.decay(operand), location);
        } else if (operator != Operator.STAR
                && (type.isComplex()
                        || type.isVector()
                        || (operator == Operator.COMPLEMENT
                                ? type.isIntegralOrUnscopedEnum()
                                : type.isArithmeticOrUnscopedEnum()))) {
            Expression value = Arithmetic.promote(operand);
            if (operator == Operator.PLUS) return Casts.relocated(value, location);
            return new Expression.Unary(
                    operator == Operator.MINUS ? Computation.NEGATE : Computation.COMPLEMENT,
                    value,
                    value.type(),
                    location);
        }
        throw Problem.INVALID_OPERAND.at(location, operator.spelling(), operand.type());
    }

    /** [expr.pre.incr], [expr.post.incr] */
    Expression increment(Operator operator, Expression target, boolean postfix, Site site) {
        Location location = site.location();
        Type type = target.type().unqualified();
        Values.requireModifiable(target, location);
        if (type.isPointer()) rules.binary.requireSteppable(type, site);
        else if ((!type.isArithmetic() && !type.isComplex() && !(type.isEnum() && rules.c != null))
                || (type.isBool() && rules.c == null && (since(Standard.CXX17) || operator == Operator.DECREMENT)))
            throw Problem.INVALID_OPERAND.at(location, operator.spelling(), type);
        Type computation = type.isPointer() ? type : Arithmetic.promoted(target);
        Expression one = new Expression.Literal(new Constant.Integer(1), BuiltinType.INT, location);
        Expression update = new Expression.Update(
                operator == Operator.INCREMENT ? Computation.ADD : Computation.SUBTRACT,
                target,
                type.isPointer() ? one : Arithmetic.convert(one, computation),
                computation,
                postfix,
                location);
        // To GCC the old value of a bit-field is as narrow as the field; to Clang it has the declared type.
        boolean widens = update.isPrvalue() && Trees.isBitField(target) && rules.options.clangHost();
        return widens ? Trees.convert(Expression.ConversionKind.NO_OPERATION, update, type) : update;
    }

    Expression complexPart(boolean imaginary, Expression operand, Site site) {
        if (operand.type().isComplex()) return Trees.element(operand, Trees.size(imaginary ? 1 : 0, site.location()));
        if (!operand.type().isArithmetic())
            throw Problem.INVALID_OPERAND.at(site.location(), imaginary ? "__imag__" : "__real__", operand.type());
        return imaginary
                ? new Expression.Comma(
                        operand, new Expression.Zero(operand.type().unqualified(), site.location()), site.location())
                : operand;
    }

    /** [expr.sizeof], [expr.alignof], [expr.unary.noexcept], [expr.typeid] */
    Expression inspect(ExpressionSyntax.Inspect inspect, Site site) {
        Location location = site.location();
        ExpressionSyntax syntax = inspect.operand() instanceof ArgumentSyntax.OfValue value
                ? value.value().expression()
                : null;
        Expression operand = syntax == null
                ? null
                : rules.context.in(Context.Mode.UNEVALUATED, () -> rules.expressions.value(syntax, site.scope()));
        Type type = operand != null
                ? operand.type()
                : rules.types
                        .concrete(((ArgumentSyntax.OfType) inspect.operand()).type(), site.scope())
                        .nonReference();
        if (inspect.query() == ExpressionSyntax.Query.NOEXCEPT) {
            return Trees.bool(
                    !rules.exceptions.canThrow(rules.context.in(
                            Context.Mode.UNEVALUATED, () -> rules.values.discard(requireNonNull(operand), site))),
                    location);
        }
        if (inspect.query() == ExpressionSyntax.Query.TYPEID
                && operand != null
                && operand.isPrvalue()
                && type.isClass())
            rules.context.in(Context.Mode.UNEVALUATED, () -> rules.values.materialize(operand, site));
        if (inspect.query() == ExpressionSyntax.Query.TYPEID)
            return typeid(
                    type,
                    operand != null && !operand.isPrvalue() && !(namesCompleteObject(operand) && since(Standard.CXX20))
                            ? syntax
                            : null,
                    site);
        // GNU C++ gives void and functions a size of 1, but not in a substitution.
        if ((type.isVoid() || type.isFunction())
                && !rules.context.isSubstitution()
                && !rules.options.pedanticErrors()
                && !rules.options.clangHost()) return Trees.size(1, location);
        if (type.isFunction() || (operand != null && Trees.isBitField(operand)))
            throw Problem.INVALID_OPERAND.at(location, "sizeof", type);
        if (inspect.query() == ExpressionSyntax.Query.SIZEOF) {
            rules.classes.requireComplete(type, location);
            Expression size = VariableLengthArrays.sizeOf(type, location);
            // C17 6.5.3.4. An operand with no effect is skipped, since sizeof *p often precedes the initialisation of
            // p.
            return syntax != null && ArrayType.hasVariableLength(type) && CRules.hasSideEffects(requireNonNull(operand))
                    ? new Expression.Comma(rules.expressions.value(syntax, site.scope()), size, location)
                    : size;
        }
        rules.classes.requireComplete(type.innermostElement(), location);
        int requested = operand instanceof Expression.VariableUse use
                ? use.variable().requestedAlignment()
                : operand instanceof Expression.Member member
                        ? member.field().requestedAlignment()
                        : inspect.operand() instanceof ArgumentSyntax.OfType(var written)
                                ? rules.attributes.alignment(written, site.scope())
                                : 0;
        return Trees.size(Math.max(requested, Sizes.alignmentOf(type)), location);
    }

    private Expression typeid(Type type, @Nullable ExpressionSyntax glvalue, Site site) {
        Found found = rules.library.find("type_info");
        if (found.isEmpty() || !(found.first() instanceof ClassEntity entity))
            throw Problem.NEEDS_HEADER.at(site.location(), "type_info");
        Type information = entity.type().with(Qualifiers.CONST);
        if (type.isClass()) rules.classes.requireComplete(type, site.location());
        if (type instanceof FunctionType function && function.isQualified())
            throw Problem.INVALID_OPERAND.at(site.location(), "typeid", type);
        if (glvalue != null && type.isClass() && type.asClass().is(ClassEntity.Trait.POLYMORPHIC))
            return new Expression.DynamicTypeid(
                    rules.expressions.value(glvalue, site.scope()), information, site.location());
        return new Expression.StaticObject(
                new Referent.TypeInformation(type.unqualified(), information), information, site.location());
    }

    Expression offsetof(ExpressionSyntax.Offsetof syntax, Site site) {
        Type type = rules.types.concrete(syntax.type(), site.scope());
        rules.classes.requireComplete(type, site.location());
        return offset(designate(
                syntax.designator(), Trees.runTimeOnly("offsetof", type.reference(false), site.location()), site));
    }

    private Expression designate(ExpressionSyntax designator, Expression whole, Site site) {
        if (designator instanceof ExpressionSyntax.Subscript subscript
                && subscript.arguments().size() == 1) {
            Expression array = designate(subscript.object(), whole, site);
            if (array.type().isArray())
                return Trees.element(
                        array,
                        Arithmetic.convert(
                                rules.values.toIntegral(
                                        rules.expressions.value(
                                                subscript.arguments().getFirst(), site.scope()),
                                        false,
                                        site),
                                BuiltinType.SIZE));
        }
        Name written = designator instanceof ExpressionSyntax.Id id
                ? id.name()
                : designator instanceof ExpressionSyntax.Member member ? member.name() : null;
        if (!(written instanceof Name.Simple name))
            throw Problem.NOT_ALLOWED_HERE.at(designator.location(), "this designator");
        Expression object =
                designator instanceof ExpressionSyntax.Member member ? designate(member.object(), whole, site) : whole;
        // offsetof(S, array->member) names a member of the first element.
        if (designator instanceof ExpressionSyntax.Member member
                && member.arrow()
                && object.type().isArray()) object = Trees.element(object, Trees.size(0, site.location()));
        Found found = rules.members.in(rules.memberAccess.classOf(object, site), name.identifier(), Filter.ANY);
        if (!(found.single(name) instanceof Field field) || field.isBitField())
            throw Problem.NOT_ALLOWED_HERE.at(designator.location(), "this member");
        return rules.memberAccess.field(object, field, found, site);
    }

    /** The offset of a member or element from the start of the whole object. */
    public static Expression offset(Expression subobject) {
        Location location = subobject.location();
        if (subobject instanceof Expression.Member member)
            return plus(
                    offset(member.object()),
                    Trees.size(member.field().parent().layout().offsetOf(member.field()), location));
        if (subobject instanceof Expression.ConvertClass conversion) {
            long bytes = 0;
            ClassEntity derived = conversion.derived();
            for (ClassEntity.Base base : conversion.path()) {
                bytes += derived.layout().offsetOf(base);
                derived = base.entity();
            }
            return plus(offset(conversion.operand()), Trees.size(bytes, location));
        }
        if (subobject instanceof Expression.Dereference element
                && element.pointer() instanceof Expression.PointerOffset step) {
            Expression scaled = new Expression.Binary(
                    Computation.MULTIPLY,
                    Arithmetic.convert(step.offset(), BuiltinType.SIZE),
                    Trees.size(Sizes.sizeOf(element.type()), location),
                    BuiltinType.SIZE,
                    location);
            return plus(offset(((Expression.Convert) step.pointer()).operand()), scaled);
        }
        return Trees.size(0, location);
    }

    private static Expression plus(Expression left, Expression right) {
        return new Expression.Binary(Computation.ADD, left, right, BuiltinType.SIZE, right.location());
    }

    private static boolean namesCompleteObject(Expression operand) {
        return operand instanceof Expression.VariableUse use
                && !use.variable().type().isReference();
    }
}
