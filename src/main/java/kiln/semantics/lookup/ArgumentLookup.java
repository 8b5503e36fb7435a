package kiln.semantics.lookup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PointerType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.expression.Operand;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;

/** [basic.lookup.argdep] Argument-dependent lookup, which for a dependent call sees every declaration made so far. */
public final class ArgumentLookup extends RuleSet {
    private static final class Associated {
        final Set<Namespace> namespaces = new LinkedHashSet<>();
        final Set<ClassEntity> classes = new LinkedHashSet<>();
        final Set<Type> visited = new HashSet<>();
    }

    /** The tokens of a call in a template's own definition. */
    private record WrittenCall(int start, int end, Scope scope) {}

    private final Map<Integer, WrittenCall> inTemplates = new HashMap<>();

    public ArgumentLookup(Rules rules) {
        super(rules);
    }

    public void noteCall(Location call, int start, int end, Scope scope) {
        inTemplates.put(call.index(), new WrittenCall(start, end, scope));
    }

    /** [temp.nondep] A call that depends on no template parameter is bound where it is written. */
    private boolean isTooLate(Declared declared, Location call) {
        return declared.point() > call.index()
                && inTemplates.get(call.index()) instanceof WrittenCall(int start, int end, var scope)
                && Boolean.FALSE.equals(orNull(() -> rules.dependence.isDependent(start, end, scope)));
    }

    /** The ordinary declarations, and the functions of that name in the arguments' namespaces and classes. */
    public List<Declared> extend(List<Declared> ordinary, String name, List<Operand> arguments, Location location) {
        Associated associated = new Associated();
        for (Operand argument : arguments) {
            if (argument instanceof Operand.Value value) {
                add(value.expression().type(), associated, true, location);
            } else if (argument instanceof Operand.Overloads overloads) {
                for (Declared declared : overloads.found().declarations())
                    add(FunctionTemplate.prototypeOf(declared.entity()).type(), associated, true, location);
            }
        }
        if (associated.namespaces.isEmpty()) return ordinary;
        List<Declared> all = new ArrayList<>(ordinary);
        for (Namespace namespace : associated.namespaces) {
            for (Declared declared : namespace.members().all(name)) {
                if (Found.isFunction(declared.entity()) && !isTooLate(declared, location)) all.add(declared);
            }
        }
        for (ClassEntity entity : associated.classes) {
            for (Entity friend : entity.friends()) {
                if (Found.isFunction(friend) && friend.name().equals(name) && friend.owner() instanceof Namespace)
                    all.add(Declared.everywhere(friend));
            }
        }
        return all;
    }

    private void add(Type qualified, Associated associated, boolean withBases, Location location) {
        Type type = qualified.unqualified();
        if (type == BuiltinType.INFO
                && rules.library.find("meta") instanceof Found found
                && !found.isEmpty()
                && found.first() instanceof Namespace meta) associated.namespaces.add(meta);
        if (type instanceof BuiltinType || !associated.visited.add(type)) return;
        switch (type) {
            case PointerType pointer -> add(pointer.target(), associated, withBases, location);
            case ReferenceType reference -> add(reference.referent(), associated, withBases, location);
            case ArrayType array -> add(array.element(), associated, withBases, location);
            case MemberPointerType pointer -> {
                add(pointer.owner(), associated, withBases, location);
                add(pointer.member(), associated, withBases, location);
            }
            case FunctionType function -> {
                add(function.result(), associated, withBases, location);
                for (Type parameter : function.parameters()) add(parameter, associated, withBases, location);
            }
            case EnumType enumeration -> addOwner(enumeration.entity(), associated);
            case ClassType named -> addClass(named.entity(), associated, location);
            default -> {}
        }
    }

    private void addClass(ClassEntity entity, Associated associated, Location location) {
        rules.classes.complete(entity, location);
        addOwner(entity, associated);
        addWithBases(entity, associated);
        Specialized origin = entity.specializes();
        if (origin == null) return;
        for (TemplateArgument argument : origin.arguments()) {
            if (argument instanceof TemplateArgument.OfType type) add(type.type(), associated, true, location);
            else if (argument instanceof TemplateArgument.OfTemplate template)
                addOwner(template.template(), associated);
        }
    }

    private static void addWithBases(ClassEntity entity, Associated associated) {
        associated.classes.add(entity);
        associated.namespaces.add(entity.enclosingNamespace().outsideInline());
        for (ClassEntity.Base base : entity.bases()) addWithBases(base.entity(), associated);
    }

    private static void addOwner(Entity entity, Associated associated) {
        if (entity.owner() instanceof ClassEntity owner) associated.classes.add(owner);
        associated.namespaces.add(entity.enclosingNamespace().outsideInline());
    }
}
