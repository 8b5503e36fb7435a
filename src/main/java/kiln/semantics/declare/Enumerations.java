package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.UnresolvedName;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.type.TypeTransforms;
import kiln.syntax.Attribute;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.TypeSpecifier;

/** [dcl.enum] */
public final class Enumerations extends RuleSet {
    private static final List<Fundamental> CANDIDATE_TYPES = List.of(
            Fundamental.INT,
            Fundamental.UNSIGNED_INT,
            Fundamental.LONG,
            Fundamental.UNSIGNED_LONG,
            Fundamental.INT128,
            Fundamental.UNSIGNED_INT128);

    private final DefinedTypes<EnumEntity> defined = new DefinedTypes<>();

    private final Map<EnumEntity, TypeSpecifier.EnumHead> opaqueInPattern = new HashMap<>();

    public Enumerations(Rules rules) {
        super(rules);
    }

    public Type defined(TypeSpecifier.EnumDefinition definition, Scope scope) {
        EnumEntity entity = defined.get(definition.head(), scope);
        if (entity != null) return entity.type();
        if (definition.enumerators() != null) return define(definition, begin(definition.head(), scope));
        entity = declare(definition.head(), scope);
        if (scope.isDependent()) opaqueInPattern.put(entity, definition.head());
        Written<TypeSpecifier.EnumDefinition> outside =
                scope.isDependent() ? null : rules.outOfLine.enumeration(definition.head(), entity);
        return outside == null
                ? entity.type()
                : define(outside.syntax(), outside.scope().enter(entity));
    }

    private Type define(TypeSpecifier.EnumDefinition definition, Scope members) {
        EnumEntity entity = (EnumEntity) members.entity();
        if (entity.isScoped()
                && entity.owner() instanceof ClassEntity owner
                && owner.is(ClassEntity.Trait.INSTANTIATED)
                && !members.isLocal()
                && !members.isDependent())
            entity.setPending(() -> rules.errors.belatedly(entity, () -> defineNow(definition, members)));
        else defineNow(definition, members);
        return entity.type();
    }

    private Type defineNow(TypeSpecifier.EnumDefinition definition, Scope members) {
        for (TypeSpecifier.EnumeratorSyntax enumerator : requireNonNull(definition.enumerators()))
            add(enumerator, members);
        end(definition, members);
        return ((EnumEntity) members.entity()).type();
    }

    private EnumEntity declare(TypeSpecifier.EnumHead head, Scope lexical) {

        Scope scope = scopeOf(head, lexical);
        String name = head.name() instanceof Name.Simple simple ? simple.identifier() : "";
        for (Entity earlier : Declarations.declaredIn(scope, name)) {
            if (earlier instanceof EnumEntity entity) return entity;
        }
        BuiltinType fixed = head.scoped() ? BuiltinType.INT : null;
        if (head.underlying() != null && !scope.isDependent()) {
            Type type = rules.types.concrete(head.underlying(), scope).unqualified();
            if (!type.isIntegral())
                throw Problem.NOT_INTEGRAL.at(head.underlying().location(), type);
            fixed = (BuiltinType) type;
        }
        EnumEntity entity =
                new EnumEntity(name, scope.entity(), head.scoped(), fixed, scope.isDependent(), head.location());
        rules.declarations.add(entity, scope, head.location());
        return entity;
    }

    private Scope scopeOf(TypeSpecifier.EnumHead head, Scope lexical) {
        return head.name() == null
                ? lexical
                : rules.outOfLine.enter(head.name(), head.heads(), lexical).scope();
    }

    public Scope begin(TypeSpecifier.EnumHead head, Scope scope) {
        EnumEntity entity = declare(head, scope);
        if (!head.heads().isEmpty()) entity.setPending(null);
        if (entity.isDefined()) throw Problem.REDEFINED.at(head.location(), entity);
        defined.put(head, scope, entity);
        rules.annotations.attach(entity, head.attributes(), scope);
        return scopeOf(head, scope).enter(entity);
    }

    public void add(TypeSpecifier.EnumeratorSyntax syntax, Scope members) {
        EnumEntity entity = (EnumEntity) members.entity();
        Entity enumerator;
        if (members.isDependent()) {
            enumerator = new UnresolvedName(syntax.name(), entity, UnresolvedName.Use.VALUE, syntax.location());
        } else {
            Enumerator known = new Enumerator(
                    syntax.name(),
                    entity,
                    Trees.integerConstant(0, entity.underlying()),
                    entity.hasFixedType() ? entity.underlying() : BuiltinType.INT,
                    syntax.location());
            rules.errors.reporting(() -> evaluate(known, syntax, entity, members));
            entity.enumerators().add(known);
            rules.annotations.attach(known, syntax.attributes(), members);
            enumerator = known;
        }
        if (!members.names().all(syntax.name()).isEmpty())
            rules.errors.report(Problem.REDECLARED.at(syntax.location(), syntax.name()));
        members.names().add(enumerator, syntax.end());
        Scope outer = requireNonNull(members.parent());
        if (!entity.isScoped()
                && outer.names().all(syntax.name()).stream()
                        .anyMatch(earlier -> earlier.entity() instanceof Enumerator other
                                && other.owner() != entity
                                && earlier.home() == outer.entity())) {
            rules.errors.report(Problem.REDECLARED.at(syntax.location(), syntax.name()));
        }
        if (!entity.isScoped())
            outer.names()
                    .add(
                            syntax.name(),
                            new Declared(enumerator, syntax.end().index(), entity.access(), outer.entity()));
    }

    private void evaluate(
            Enumerator enumerator, TypeSpecifier.EnumeratorSyntax syntax, EnumEntity entity, Scope scope) {
        Spanned written = syntax.value();
        if (written != null && entity.hasFixedType()) {
            Operand operand = rules.constants.manifestly(() -> rules.expressions.operand(written.expression(), scope));
            Expression converted =
                    rules.constants.convertedOperand(operand, entity.underlying(), new Site(scope, written.location()));
            enumerator.settle(rules.constants.require(converted, new Written<>(written, scope)), entity.underlying());
        } else if (written != null && rules.c != null) {
            BigInteger value = rules.constants.integral(written, scope);
            Type type = smallestType(value, value, CANDIDATE_TYPES);
            enumerator.settle(Constant.ofInteger(value, type), type);
        } else if (written != null) {
            Expression operand = rules.constants.integralOperand(written.expression(), scope);
            if (operand.type().isScopedEnum()) throw Problem.NOT_INTEGRAL.at(written.location(), operand.type());
            enumerator.settle(
                    rules.constants.require(operand, new Written<>(written, scope)),
                    operand.type().isEnum() ? BuiltinType.of(operand.type().fundamental()) : operand.type());
        } else if (!entity.enumerators().isEmpty()) {
            Enumerator previous = entity.enumerators().getLast();
            BigInteger next = previous.value().toInteger(previous.type()).add(BigInteger.ONE);
            boolean fits = Arithmetic.fits(next, previous.type());
            if (!fits && entity.hasFixedType())
                throw Problem.NARROWING.at(syntax.location(), next, entity.underlying());
            Type type = fits ? previous.type() : smallestType(next, next, CANDIDATE_TYPES);
            enumerator.settle(Constant.ofInteger(next, type), type);
        }
    }

    private static BuiltinType smallestType(BigInteger minimum, BigInteger maximum, List<Fundamental> candidates) {
        for (Fundamental kind : candidates) {
            BuiltinType type = BuiltinType.of(kind);
            if (Arithmetic.fits(minimum, type) && Arithmetic.fits(maximum, type)) return type;
        }
        return BuiltinType.of(Fundamental.INT128);
    }

    public void end(TypeSpecifier.EnumDefinition definition, Scope members) {
        EnumEntity entity = (EnumEntity) members.entity();
        TypeSpecifier.EnumHead opaque = opaqueInPattern.get(entity);
        if (opaque != null && !definition.head().heads().isEmpty()) rules.outOfLine.file(opaque, definition);
        int bits = 0;
        boolean negative = false;
        for (Enumerator enumerator : entity.enumerators()) {
            BigInteger value = enumerator.value().toInteger(enumerator.type());
            bits = Math.max(bits, value.bitLength());
            negative |= value.signum() < 0;
        }
        // The values are those of the narrowest integer type that holds every enumerator.
        BigInteger limit = BigInteger.ONE.shiftLeft(negative ? bits : Math.max(bits, 1));
        BigInteger minimum = negative ? limit.negate() : BigInteger.ZERO;
        BigInteger maximum = limit.subtract(BigInteger.ONE);
        BuiltinType underlying = entity.underlying();
        if (!entity.hasFixedType()) {
            int size = Attribute.find(definition.head().attributes(), "packed") == null ? 4 : 1;
            while (size < 16 && !Arithmetic.fits(maximum, TypeTransforms.integerOfSize(size, negative))) size *= 2;
            underlying = (BuiltinType) rules.attributes.applyToType(
                    TypeTransforms.integerOfSize(size, negative),
                    definition.head().attributes(),
                    members);
        }
        if (Attribute.find(definition.head().attributes(), "aligned") instanceof Attribute aligned)
            throw new Unsupported(aligned.location(), "an alignment for an enumeration");
        entity.define(underlying, minimum, maximum);
        if (rules.c != null) entity.fixType();
        for (Enumerator enumerator : entity.enumerators()) {
            BigInteger value = enumerator.value().toInteger(enumerator.type());
            // C17 6.7.2.2: an enumerator is an int.
            Type type = rules.c == null
                    ? entity.type()
                    : Arithmetic.fits(value, BuiltinType.INT) ? BuiltinType.INT : underlying;
            enumerator.settle(Constant.ofInteger(value, type), type);
        }
    }
}
