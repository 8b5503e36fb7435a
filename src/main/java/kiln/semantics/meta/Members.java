package kiln.semantics.meta;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Template;
import kiln.model.entity.Variable;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import kiln.model.type.EnumType;
import kiln.model.type.Type;
import kiln.model.value.Reflection;
import kiln.options.Proposal;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.reflect.ReflectOperator;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [meta.reflection.member.queries], [meta.reflection.access.queries] Members and bases, and who may see them. */
final class Members extends RuleSet {
    /** With no scope, access is not checked. */
    record AccessContext(@Nullable Entity scope, @Nullable ClassEntity designating) {}

    Members(Rules rules) {
        super(rules);
    }

    /** What the query of that name lists, whatever its access. */
    List<Reflection> all(String query, Reflection subject) {
        if (query.equals("members_of") && subject.declared() instanceof Namespace namespace)
            return declaredIn(namespace, namespace.members());
        ClassEntity entity = subject.declared() instanceof ClassEntity open && isOpenToInjection(open)
                ? open
                : completeClass(subject);
        List<Reflection> found = new ArrayList<>();
        switch (query) {
            case "bases_of" -> {
                for (ClassEntity.Base base : entity.bases()) found.add(new Reflection.Base(entity, base));
            }
            case "nonstatic_data_members_of" -> {
                for (Field field : entity.fields()) {
                    if (!field.isPadding() && !entity.is(ClassEntity.Trait.CLOSURE)) found.add(Reflection.of(field));
                }
            }
            case "subobjects_of" -> {
                found.addAll(all("bases_of", subject));
                found.addAll(all("nonstatic_data_members_of", subject));
            }
            case "static_data_members_of" -> {
                if (!entity.is(ClassEntity.Trait.CLOSURE)) found.addAll(declaredIn(entity, entity.members()));
                found.removeIf(member -> !(member.declared() instanceof Variable));
            }
            default -> {
                if (entity.is(ClassEntity.Trait.CLOSURE))
                    return List.of(Reflection.of(entity.members()
                            .all(Operator.CALL.functionName())
                            .getFirst()
                            .entity()));
                rules.specialMembers.declareImplicit(entity);
                if (entity.isComplete()) rules.specialMembers.destructor(entity);
                found.addAll(declaredIn(entity, entity.members()));
            }
        }
        return found;
    }

    /** Code that injects members needs to see those declared so far. */
    private boolean isOpenToInjection(ClassEntity entity) {
        return entity.state() == ClassEntity.State.BEING_DEFINED
                && rules.options.has(Proposal.INJECTION)
                && rules.constevalBlocks.running() != null;
    }

    ClassEntity completeClass(Reflection subject) {
        Type type = subject.asType();
        if (type == null || !type.isClass()) throw new Refusal(subject, "is not a class");
        if (!rules.classes.isComplete(type, Location.NONE)) throw new Refusal(subject, "is incomplete");
        return type.asClass();
    }

    /** A member's place in the order of declaration. Implicit functions come last, and among them the destructor. */
    private record Placed(Reflection member, long point, int token) {}

    private List<Reflection> declaredIn(Entity owner, NameTable table) {
        Map<Reflection, Placed> members = new HashMap<>();
        for (String name : List.copyOf(table.names())) {
            for (Declared declared : table.all(name)) {
                Reflection member = member(owner, name, declared);
                if (member != null) members.putIfAbsent(member, place(member, declared.point()));
            }
        }
        if (owner instanceof ClassEntity entity) {
            for (Field field : entity.fields()) {
                members.putIfAbsent(
                        Reflection.of(field),
                        place(Reflection.of(field), field.location().index() + 1));
            }
        }
        return members.values().stream()
                .sorted(Comparator.comparingLong(Placed::point).thenComparingInt(Placed::token))
                .map(Placed::member)
                .toList();
    }

    private static Placed place(Reflection member, int point) {
        if (member.declared() instanceof Function function && function.is(Function.Trait.IMPLICIT)) {
            SpecialMembers.Kind kind = SpecialMembers.kindOf(function);
            return new Placed(member, Long.MAX_VALUE, IMPLICIT_ORDER.indexOf(kind));
        }
        return new Placed(
                member,
                point,
                member.declared() instanceof Entity entity ? entity.location().index() : point);
    }

    private static final List<SpecialMembers.Kind> IMPLICIT_ORDER = List.of(
            SpecialMembers.Kind.DEFAULT_CONSTRUCTOR,
            SpecialMembers.Kind.COPY_CONSTRUCTOR,
            SpecialMembers.Kind.COPY_ASSIGNMENT,
            SpecialMembers.Kind.MOVE_CONSTRUCTOR,
            SpecialMembers.Kind.MOVE_ASSIGNMENT,
            SpecialMembers.Kind.DESTRUCTOR,
            SpecialMembers.Kind.NONE);

    /** The member that a name in the table shows; null if it is declared elsewhere or cannot be represented. */
    private @Nullable Reflection member(Entity owner, String name, Declared declared) {
        Entity entity = declared.entity();
        if (entity instanceof Namespace namespace)
            return declared.home() == owner ? ReflectOperator.namespace(name, namespace, declared) : null;

        if (entity.owner() != owner || entity.isInvalid() || !entity.location().isKnown()) return null;
        boolean isRepresentable = switch (entity) {
            case Variable variable -> !variable.type().isDependent();
            case Function function ->
                (function.isDestructor() && function.parent().isComplete())
                        ? function == rules.specialMembers.destructor(function.parent())
                        : rules.constraints.isSatisfied(function)
                                && (!function.is(Function.Trait.DEDUCED_RETURN)
                                        || isValid(() -> rules.bodies.deduceResult(function, Location.NONE)));
            default -> true;
        };
        return isRepresentable ? Reflection.of(entity) : null;
    }

    static List<Reflection> enumerators(Reflection subject) {
        if (!(subject.asType() instanceof Type type && type.unqualified() instanceof EnumType enumeration))
            throw new Refusal(subject, "is not an enumeration");
        if (!enumeration.entity().isDefined()) throw new Refusal(subject, "has not been defined");
        List<Reflection> enumerators = new ArrayList<>();
        for (Enumerator enumerator : enumeration.entity().enumerators()) enumerators.add(Reflection.of(enumerator));
        return enumerators;
    }

    List<Reflection> annotations(Reflection subject) {
        boolean canHaveAny = switch (subject) {
            case Reflection.OfType _, Reflection.Base _, Reflection.Parameter _, Reflection.NamespaceAlias _ -> true;
            case Reflection.OfEntity(var entity) ->
                !(entity instanceof Template
                        || entity instanceof StructuredBinding
                        || (entity instanceof Field field && field.isPadding()));
            default -> false;
        };
        if (!canHaveAny) throw new Refusal(subject, "cannot have annotations");
        return rules.annotations.of(subject.unqualified());
    }

    List<Reflection> annotations(Reflection subject, Reflection wanted) {
        List<Reflection> all = new ArrayList<>(annotations(subject));
        Type type = Metafunctions.requireType(wanted);
        if (!rules.classes.isComplete(type, Location.NONE)) throw new Refusal(wanted, "is incomplete");
        all.removeIf(annotation ->
                rules.metafunctions().relations.requireTypeOf(annotation).with(Qualifiers.CONST)
                        != type.with(Qualifiers.CONST));
        return all;
    }

    /** The scope that a declaration belongs to, which for an unscoped enumerator is the one around its enumeration. */
    static @Nullable Entity host(Entity entity) {
        return entity.owner() instanceof EnumEntity enumeration && !enumeration.isScoped()
                ? enumeration.owner()
                : entity.owner();
    }

    static @Nullable ClassEntity classOf(Reflection subject) {
        return subject.declared() instanceof Entity entity && host(entity) instanceof ClassEntity owner ? owner : null;
    }

    static Access accessOf(Entity member) {
        return member instanceof Enumerator ? requireNonNull(member.owner()).access() : member.access();
    }

    List<Reflection> accessible(List<Reflection> members, AccessContext context) {
        List<Reflection> visible = new ArrayList<>(members.size());
        for (Reflection member : members) {
            if (isAccessible(member, context)) visible.add(member);
        }
        return visible;
    }

    boolean isAccessible(Reflection subject, AccessContext context) {
        ClassEntity home = subject instanceof Reflection.Base base ? base.derived() : classOf(subject);
        if (home == null) return true;
        if (!home.isComplete() && !isOpenToInjection(home) && !(subject instanceof Reflection.Base))
            throw new Refusal(subject, "is a member of an incomplete class");
        Access access = subject instanceof Reflection.Base base
                ? base.base().access()
                : accessOf(requireNonNull(subject.declared()));
        // [class.union.anon] A variant member has the access of its anonymous union.
        while (home != context.designating() && home.anonymousHolder() instanceof Field holder) {
            home = holder.parent();
            access = holder.access();
        }
        ClassEntity designating = Objects.requireNonNullElse(context.designating(), home);
        if (!designating.isOrDerivesFrom(home)) return false;
        if (context.scope() == null || (access == Access.PUBLIC && designating == home)) return true;
        boolean isNonStatic = subject.declared() instanceof Field
                || (subject.declared() instanceof Function function && !function.is(Function.Trait.STATIC));
        return rules.access.isAccessible(
                designating,
                home,
                access,
                isNonStatic ? designating : null,
                Scope.of(rules.global).enter(Scope.Kind.BLOCK, context.scope()));
    }
}
