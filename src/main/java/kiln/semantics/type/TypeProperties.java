package kiln.semantics.type;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.layout.Sizes;
import kiln.model.scope.Declared;
import kiln.model.type.ArrayType;
import kiln.model.type.ClassType;
import kiln.model.type.ComplexType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.DefaultedFunctions;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.template.FunctionTemplate;
import kiln.syntax.Access;
import kiln.syntax.Operator;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** [class.prop], [basic.types] Properties of complete types. */
public final class TypeProperties extends RuleSet {
    public TypeProperties(Rules rules) {
        super(rules);
    }

    /** The class of an object or of an array's elements. */
    public static @Nullable ClassEntity elementClass(Type type) {
        return type.innermostElement().unqualified() instanceof ClassType named ? named.entity() : null;
    }

    /** Whether the types of all direct bases and members pass a test. */
    public static boolean allSubobjects(ClassEntity entity, Predicate<Type> test) {
        for (ClassEntity.Base base : entity.bases()) {
            if (!test.test(base.entity().type())) return false;
        }
        for (Field field : entity.fields()) {
            if (!test.test(field.type())) return false;
        }
        return true;
    }

    /** [dcl.init.aggr] */
    public boolean isAggregate(Type type) {
        if (type.isArray() || type.isVector()) return true;
        if (!type.isClass()) return false;
        ClassEntity entity = type.asClass();
        if (entity.is(ClassEntity.Trait.CLOSURE)
                || entity.isDynamic()
                || !rules.classes.facts(entity).inheritsConstructorsFrom.isEmpty()) return false;
        for (Declared declared : entity.members().all(Function.CONSTRUCTOR)) {
            Function constructor = FunctionTemplate.prototypeOf(declared.entity());
            if (constructor.is(Function.Trait.IMPLICIT)) continue;
            if (since(Standard.CXX20)
                    || SpecialMembers.isUserProvided(constructor)
                    || constructor.declarations().getFirst().syntax().has(Specifier.EXPLICIT)) return false;
        }
        for (ClassEntity.Base base : entity.bases()) {
            if (!since(Standard.CXX17) || base.access() != Access.PUBLIC) return false;
        }
        for (Field field : entity.fields()) {
            if ((field.access() != Access.PUBLIC && !field.isPadding())
                    || (field.initializer() != null && !since(Standard.CXX14))) return false;
        }
        return true;
    }

    public boolean isTriviallyCopyable(Type type) {
        ClassEntity entity = elementClass(type);
        if (entity == null) return type.innermostElement().isScalar();
        for (String name : List.of(Function.CONSTRUCTOR, Operator.ASSIGN.functionName())) {
            for (Function function : rules.specialMembers.eligible(entity, name)) {
                if (SpecialMembers.kindOf(function).copiesOrMoves() && !wouldBeTrivial(function)) return false;
            }
        }
        return hasTrivialDestructor(type)
                && !entity.isDynamic()
                && (rules.options.clangHost()
                        || allSubobjects(entity, part -> elementClass(part) == null || isTriviallyCopyable(part)));
    }

    /** The standard passes over a deleted special member, but the compilers judge it by what it would have done. */
    private boolean wouldBeTrivial(Function function) {
        if (!rules.defaulted.isDeleted(function)) return rules.defaulted.isTrivial(function);
        SpecialMembers.Kind kind = SpecialMembers.kindOf(function);
        if (function.parent().isDynamic()) return false;
        if (kind == SpecialMembers.Kind.DEFAULT_CONSTRUCTOR)
            return !DefaultedFunctions.hasMemberInitializer(function.parent())
                    && allSubobjects(function.parent(), part -> hasTrivial(part, kind));
        return allSubobjects(function.parent(), part -> {
            // Clang counts it against a member that its qualifiers leave no function to call.
            if (rules.options.clangHost()
                    && elementClass(part) != null
                    && (part.isVolatile() || (part.isConst() && kind == SpecialMembers.Kind.MOVE_ASSIGNMENT)))
                return false;
            List<Function> used = specialMembers(part, kind);
            return (used.isEmpty() ? specialMembers(part, kind.copying()) : used)
                    .stream().allMatch(this::wouldBeTrivial);
        });
    }

    private List<Function> specialMembers(Type type, SpecialMembers.Kind kind) {
        if (!(elementClass(type) instanceof ClassEntity entity)) return List.of();
        List<Function> functions = rules.specialMembers.eligible(entity, kind.functionName());
        functions.removeIf(function -> SpecialMembers.kindOf(function) != kind);
        return functions;
    }

    public boolean hasTrivialDestructor(Type type) {
        ClassEntity entity = elementClass(type);
        return entity == null || rules.defaulted.isTrivial(rules.specialMembers.destructor(entity));
    }

    /** Whether the class has a special member of the kind, and all that it has are trivial. */
    public boolean hasTrivial(Type type, SpecialMembers.Kind kind) {
        ClassEntity entity = elementClass(type);
        if (entity == null) return !type.isVoid() && !type.isFunction();
        List<Function> functions = specialMembers(type, kind);
        for (Function function : functions) {
            if (!wouldBeTrivial(function)) return false;
        }
        return !functions.isEmpty();
    }

    public boolean isTrivial(Type type) {
        return isTriviallyCopyable(type)
                && hasTrivial(type, SpecialMembers.Kind.DEFAULT_CONSTRUCTOR)
                && (rules.options.clangHost()
                        || rules.options.hostMajorVersion() < 15
                        || specialMembers(type, SpecialMembers.Kind.DEFAULT_CONSTRUCTOR).stream()
                                .noneMatch(rules.defaulted::isDeleted));
    }

    public boolean isStandardLayout(Type type) {
        ClassEntity entity = elementClass(type);
        if (entity == null) return type.innermostElement().isScalar();
        if (entity.isDynamic() || !allSubobjects(entity, this::isStandardLayout)) return false;
        List<ClassEntity> classes = new ArrayList<>();
        collectWithBases(entity, classes);
        List<Field> fields = List.of();
        for (ClassEntity part : classes) {
            if (part.fields().isEmpty()) continue;
            if (!fields.isEmpty()) return false;
            fields = part.fields();
        }
        for (Field field : fields) {
            if (field.access() != fields.getFirst().access()) return false;
        }
        return new HashSet<>(classes).size() == classes.size()
                && (fields.isEmpty()
                        || (fields.getFirst().type().isArray() && !rules.options.clangHost())
                        || !classes.contains(elementClass(fields.getFirst().type())));
    }

    private static void collectWithBases(ClassEntity entity, List<ClassEntity> into) {
        into.add(entity);
        for (ClassEntity.Base base : entity.bases()) collectWithBases(base.entity(), into);
    }

    /** [basic.types.general] */
    public boolean isLiteral(Type type) {
        ClassEntity entity = elementClass(type);
        if (entity == null)
            return !type.isFunction()
                    && (!type.isVoid() || since(Standard.CXX14))
                    && !(type instanceof ArrayType array && array.length() == ArrayType.VARIABLE);
        if (entity.isInvalid()) return true;
        Predicate<Type> literalMember = member -> !member.isVolatile() && isLiteral(member);
        boolean membersAllow = entity.isUnion()
                ? entity.fields().isEmpty() || !allSubobjects(entity, literalMember.negate())
                : allSubobjects(entity, literalMember);
        // The class around an anonymous union constructs and destroys its members.
        if (!membersAllow || entity.anonymousHolder() instanceof Field) return membersAllow;
        Function destructor = rules.specialMembers.destructor(entity);
        if (!rules.defaulted.isTrivial(destructor)
                && !(since(Standard.CXX20) && rules.defaulted.isConstexpr(destructor))) return false;
        return entity.is(ClassEntity.Trait.CLOSURE)
                ? since(Standard.CXX17)
                : isAggregate(entity.type())
                        || hasConstexprConstructor(entity)
                        || hasTrivial(type, SpecialMembers.Kind.DEFAULT_CONSTRUCTOR);
    }

    private boolean hasConstexprConstructor(ClassEntity entity) {
        for (Declared declared : rules.specialMembers.constructors(entity)) {
            if (declared.entity() instanceof Function function) {
                if (!SpecialMembers.kindOf(function).copiesOrMoves()
                        && (rules.defaulted.isConstexpr(function) || rules.defaulted.isTrivial(function))) return true;
            } else if (FunctionTemplate.prototypeOf(declared.entity()).is(Function.Trait.CONSTEXPR)) {
                return true;
            }
        }
        return false;
    }

    /** [temp.param] */
    public boolean isStructural(Type type) {
        if (type instanceof ReferenceType reference) return !reference.isRvalue();
        ClassEntity entity = elementClass(type);
        if (entity == null) return type.innermostElement().isScalar() && (since(Standard.CXX20) || !type.isFloating());
        for (ClassEntity.Base base : entity.bases()) {
            if (base.access() != Access.PUBLIC) return false;
        }
        for (Field field : entity.fields()) {
            if (field.access() != Access.PUBLIC || field.is(Field.Trait.MUTABLE)) return false;
        }
        return since(Standard.CXX20) && isLiteral(type) && allSubobjects(entity, this::isStructural);
    }

    /** [meta.unary.prop] */
    boolean hasUniqueRepresentations(Type type) {
        return isTriviallyCopyable(type)
                && valueBits(type.innermostElement()) == 8 * Sizes.sizeOf(type.innermostElement());
    }

    /** The number of bits that take part in a unique representation; negative if equal values can differ. */
    private long valueBits(Type type) {
        if (type instanceof ArrayType array) return array.length() * valueBits(array.element());
        if (type.unqualified() instanceof ComplexType complex) return 2 * valueBits(complex.element());
        if (type.isReference() && !rules.options.clangHost()) return -1;
        if (!type.isClass()) return type.isFloating() || type.isNullptr() ? -1 : 8 * Sizes.sizeOf(type);
        ClassEntity entity = type.asClass();
        List<Long> parts = new ArrayList<>();
        for (ClassEntity.Base base : entity.bases())
            parts.add(valueBits(base.entity().type()));
        for (Field field : entity.fields()) {
            boolean isEmpty =
                    field.type().isClass() && field.type().asClass().layout().isEmpty();
            if (isEmpty && (!rules.options.clangHost() || field.type().asClass().isUnion())) return -1;
            boolean hasWidth = field.isBitField() && !(entity.isUnion() && rules.options.clangHost());
            parts.add(field.isPadding() ? 0 : hasWidth ? field.bitWidth() : valueBits(field.type()));
        }
        long total = 0;
        for (long part : parts) {
            if (part < 0) return -1;
            total = !entity.isUnion() ? total + part : total == 0 ? part : Math.min(total, part);
        }
        return total;
    }

    /** [basic.types.general] */
    boolean areLayoutCompatible(Type first, Type second) {
        if (first.unqualified() == second.unqualified()) return true;
        if (first.isEnum() && second.isEnum()) return first.fundamental() == second.fundamental();
        if (!first.isClass() || !second.isClass() || !isStandardLayout(first) || !isStandardLayout(second))
            return false;
        List<Field> these = dataMembers(first.asClass());
        List<Field> those = dataMembers(second.asClass());
        if (these.size() != those.size()
                || first.asClass().isUnion() != second.asClass().isUnion()) return false;
        return first.asClass().isUnion()
                ? correspondInAnyOrder(these, those)
                : commonInitialSequence(these, those) == these.size();
    }

    /** [class.prop] A standard-layout class has all its data members in itself or in one base. */
    private static List<Field> dataMembers(ClassEntity entity) {
        for (ClassEntity.Base base : entity.bases()) {
            List<Field> inherited = dataMembers(base.entity());
            if (!inherited.isEmpty()) return inherited;
        }
        return entity.fields();
    }

    private boolean correspondInAnyOrder(List<Field> these, List<Field> those) {
        List<Field> unmatched = new ArrayList<>(those);
        for (Field field : these) {
            unmatched.stream()
                    .filter(other -> commonInitialSequence(List.of(field), List.of(other)) == 1)
                    .findFirst()
                    .ifPresent(unmatched::remove);
        }
        return unmatched.isEmpty();
    }

    /** [class.mem.general] How many fields the two lists start with that correspond. */
    public int commonInitialSequence(List<Field> these, List<Field> those) {
        int count = 0;
        while (count < Math.min(these.size(), those.size())
                && these.get(count).bitWidth() == those.get(count).bitWidth()
                && these.get(count).is(Field.Trait.NO_UNIQUE_ADDRESS)
                        == those.get(count).is(Field.Trait.NO_UNIQUE_ADDRESS)
                && bitOffset(these.get(count)) == bitOffset(those.get(count))
                && Sizes.alignmentOf(these.get(count).type())
                        == Sizes.alignmentOf(those.get(count).type())
                && areLayoutCompatible(these.get(count).type(), those.get(count).type())) count++;
        return count;
    }

    private static long bitOffset(Field field) {
        return field.parent().layout().bitOffsetOf(field);
    }

    /** [dcl.init.general] */
    public boolean isConstDefaultConstructible(Type type, Site site) {
        ClassEntity entity = elementClass(type);
        if (entity == null) return false;
        Function constructor = rules.overloads
                .constructor(entity, List.of(), OverloadResolution.Style.DIRECT, site)
                .function();
        if (SpecialMembers.isUserProvided(constructor)) return true;
        for (ClassEntity.Base base : entity.bases()) {
            if (!isConstDefaultConstructible(base.entity().type(), site)) return false;
        }
        int initialized = 0;
        for (Field field : entity.fields()) {
            if (field.initializer() != null
                    || field.isPadding()
                    || (!entity.isUnion() && isConstDefaultConstructible(field.type(), site))) initialized++;
        }
        return initialized == entity.fields().size() || (entity.isUnion() && initialized > 0);
    }
}
