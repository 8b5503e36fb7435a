package kiln.semantics.classes;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.declare.Declarations;
import kiln.semantics.lookup.Found;
import kiln.semantics.type.TypeElaborator;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TypeId;

/** [class.mem], [class.bit], [class.union.anon] Non-static data members. */
public final class DataMembers extends RuleSet {
    /** Layout counts bits in a long. */
    private static final long LONGEST_MEMBER = 1L << 48;

    public DataMembers(Rules rules) {
        super(rules);
    }

    public void declare(Declaration.Simple declaration, Type type, Scope scope) {
        ClassEntity owner = (ClassEntity) scope.entity();
        Location location = declaration.location();
        boolean valid = rules.errors.reporting(() -> check(declaration, type, scope));
        Spanned width = declaration.bitWidth();
        int bits = width == null || !valid
                ? Field.NOT_A_BIT_FIELD
                : bitWidth(width, type, declaration.declarator().name() != null, scope);
        Field field =
                new Field(declaration.declarator().identifier(), owner, valid ? type : BuiltinType.INT, bits, location);
        if (declaration.declarator().isRestrictPointer()) field.add(Field.Trait.RESTRICT);
        if (!valid) field.invalidate();
        List<Attribute> attributes = declaration.attributes();
        if (declaration.has(Specifier.MUTABLE)) field.add(Field.Trait.MUTABLE);
        if (Attribute.find(attributes, "no_unique_address") != null) field.add(Field.Trait.NO_UNIQUE_ADDRESS);
        if (Attribute.find(attributes, Attribute.PROPCONST) != null) field.add(Field.Trait.PROPAGATES_CONST);
        if (Attribute.find(attributes, "packed") != null) field.add(Field.Trait.PACKED);
        if (valid && type.isConst() && rules.options.has(Feature.PROGRAM))
            noteConstMember(type.innermostElement().unqualified(), location);
        field.requestAlignment(
                rules.attributes.alignment(new TypeId(declaration.specifiers(), declaration.declarator()), scope));
        rules.annotations.attach(field, attributes, scope);
        field.setInitializer(valid ? declaration.initializer() : null);
        rules.declarations.add(field, scope, declaration.declarator().end());
        if (field.initializer() != null && !scope.isInstantiated() && !rules.isTrusted(location)) {
            rules.classes.whenOutermostIsComplete(
                    () -> rules.memberInitializers.defaultMember(field, new Site(scope, location)));
        }
    }

    private void check(Declaration.Simple declaration, Type type, Scope scope) {
        Location location = declaration.location();
        if (declaration.has(Specifier.CONSTEXPR)
                || declaration.has(Specifier.CONSTINIT)
                || declaration.has(Specifier.CONSTEVAL)
                || declaration.has(Specifier.INLINE)) {
            throw Problem.MISPLACED_SPECIFIER.at(location, "a non-static data member");
        }
        if (declaration.has(Specifier.MUTABLE) && (type.isConst() || type.isReference()))
            throw Problem.MISPLACED_SPECIFIER.at(location, "a const or reference member");
        Declarations.requireUnique(declaration.declarator().identifier(), scope, location);
        TypeElaborator.requireConcrete(type, location);
        if (type instanceof ArrayType array && array.length() > LONGEST_MEMBER)
            throw new Unsupported(location, "a member of this size");
        if (ArrayType.hasVariableLength(type)) throw new Unsupported(location, "a member of variable length");
        if (scope.entity() instanceof ClassEntity owner && owner.isUnion()) checkVariant(declaration, type, owner);
        // GNU C++ has flexible array members.
        if (!type.isReference())
            rules.classes.requireInstantiable(type instanceof ArrayType array ? array.element() : type, location);
    }

    /** [class.union.general] */
    private static void checkVariant(Declaration.Simple declaration, Type type, ClassEntity union) {
        if (type.isReference()) throw Problem.INVALID_TYPE.at(declaration.location(), "a union member of type", type);
        if (declaration.initializer() != null && union.fields().stream().anyMatch(field -> field.initializer() != null))
            throw Problem.NOT_ALLOWED_HERE.at(declaration.location(), "a second default member initialiser");
    }

    private int bitWidth(Spanned width, Type type, boolean named, Scope scope) {
        if (!type.isIntegralOrEnum()) throw Problem.NOT_INTEGRAL.at(width.location(), type);
        BigInteger bits = rules.constants.integral(width, scope);
        if (bits.signum() < (named ? 1 : 0) || bits.bitLength() > 16)
            throw Problem.INVALID_BOUND.at(width.location(), bits);
        return bits.intValue();
    }

    /** The members of an anonymous union, or of GNU's anonymous struct, are declared in the scope around it. */
    void declareAnonymous(ClassEntity entity, Specifiers specifiers, Scope scope, List<Statement> statements) {
        Location location = specifiers.location();
        if (!scope.isDependent()) {
            Type type = entity.type().with(specifiers.qualifiers());
            Entity holder = scope.kind() == Scope.Kind.CLASS
                    ? new Field("", (ClassEntity) scope.entity(), type, Field.NOT_A_BIT_FIELD, location)
                    : variable(type, specifiers, scope, statements);
            if (holder instanceof Field field && specifiers.has(Specifier.MUTABLE)) field.add(Field.Trait.MUTABLE);
            holder.setAccess(scope.access());
            entity.setAnonymousHolder(holder);
        }
        for (String name : entity.members().names()) {
            if (entity.members().all(name).getFirst().entity() instanceof Field)
                Declarations.requireUnique(name, scope, location);
            for (Declared member : entity.members().all(name)) {
                if (!Found.isFunction(member.entity()))
                    scope.names()
                            .add(name, new Declared(member.entity(), member.point(), scope.access(), scope.entity()));
            }
        }
    }

    private Variable variable(Type type, Specifiers specifiers, Scope scope, List<Statement> statements) {
        Variable.Storage storage = scope.isLocal() && !specifiers.has(Specifier.STATIC)
                ? Variable.Storage.AUTOMATIC
                : Variable.Storage.STATIC;
        Variable variable = new Variable("", scope.entity(), storage, Lazy.of(type), specifiers.location());
        variable.add(Variable.Trait.DEFINED);
        variable.setInitializer(rules.initialization.byDefault(type, new Site(scope, specifiers.location())));
        if (scope.isLocal()) statements.add(new Statement.Declare(variable, specifiers.location()));
        return variable;
    }

    /** The fields that lead from the nearest named class, or from an anonymous variable, to a field. */
    public static List<Field> pathTo(Field field) {
        List<Field> path =
                field.parent().anonymousHolder() instanceof Field holder ? pathTo(holder) : new ArrayList<>(1);
        path.add(field);
        return path;
    }

    private void noteConstMember(Type type, Location location) {
        if (!rules.tokens.isInSystemHeader(location) && !type.isDependent())
            rules.global.constMemberTypes().add(type);
    }
}
