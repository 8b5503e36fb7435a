package kiln.model.entity;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import kiln.model.layout.ClassLayout;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import kiln.model.type.ClassType;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.ClassKey;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [class] A class or union. Every class that a typed tree creates, accesses or measures is complete. */
public final class ClassEntity extends Entity {
    public enum State {
        DECLARED,
        BEING_DEFINED,
        COMPLETE
    }

    public enum Trait {
        FINAL,
        CLOSURE,
        PACKED,
        /** GNU C: a union to which an argument converts if it converts to a member. */
        TRANSPARENT,
        /** Declares or inherits a virtual function. */
        POLYMORPHIC,
        /** Has a user-declared constructor, destructor or copy assignment, or a non-public data member: its tail padding can be reused. */
        NOT_LAYOUT_POD,
        /** Defined in C, where GNU gives a structure with no members no size. */
        FROM_C,
        /** Comes from a template, itself or through what encloses it. */
        INSTANTIATED,
        EXPLICITLY_SPECIALIZED,
        /** Named in an {@code extern template} declaration, so its members are defined elsewhere. */
        EXTERN_TEMPLATE,
        IMPLICIT_MEMBERS_DECLARED
    }

    /** [class.derived] {@code dependent} bases are closed to unqualified lookup [temp.dep]. */
    public record Base(ClassEntity entity, boolean isVirtual, Access access, boolean dependent) {}

    private ClassKey key;
    private final boolean pattern;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<Base> bases = new ArrayList<>(0);
    private final List<Field> fields = new ArrayList<>(0);
    private final List<Function> virtualFunctions = new ArrayList<>(0);
    private final List<Entity> friends = new ArrayList<>(0);
    private final NameTable members = new NameTable();
    private Type type;
    private State state = State.DECLARED;
    private int requestedAlignment;
    private int maximumFieldAlignment;
    private @Nullable Entity anonymousHolder;
    private @Nullable Scope scope;
    private TypeSpecifier.@Nullable ClassDefinition definition;
    private @Nullable ClassLayout layout;

    public ClassEntity(String name, Entity owner, ClassKey key, boolean pattern, Location location) {
        super(name, owner, location);
        this.key = key;
        this.pattern = pattern;
        this.type = new ClassType(this, pattern);
    }

    public Type type() {
        return type;
    }

    /** [temp.dep.type] The pattern of a class template has the type that its injected-class-name denotes. */
    public void setPatternType(Type specialization) {
        type = specialization;
    }

    public ClassKey key() {
        return key;
    }

    /** A specialisation of a class template may be a union where the template is not. */
    public void setKey(ClassKey key) {
        this.key = key;
    }

    public boolean isUnion() {
        return key == ClassKey.UNION;
    }

    /** Whether the class stands in a template, or in a body that is being parsed, and so serves name lookup alone. */
    public boolean isPattern() {
        return pattern;
    }

    public State state() {
        return state;
    }

    public void setState(State state) {
        this.state = state;
    }

    public boolean isComplete() {
        return state == State.COMPLETE;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public void add(Trait trait) {
        traits.add(trait);
    }

    public List<Base> bases() {
        return bases;
    }

    /** The non-static data members in order, with unnamed bit-fields and anonymous unions. */
    public List<Field> fields() {
        return fields;
    }

    /** The virtual functions that this class itself declares, its destructor included. */
    public List<Function> virtualFunctions() {
        return virtualFunctions;
    }

    /** The classes, functions and templates that this class befriends. */
    public List<Entity> friends() {
        return friends;
    }

    public NameTable members() {
        return members;
    }

    public int requestedAlignment() {
        return requestedAlignment;
    }

    public void requestAlignment(int alignment) {
        requestedAlignment = Math.max(requestedAlignment, alignment);
    }

    /** The value of {@code #pragma pack} at the definition, or 0. */
    public int maximumFieldAlignment() {
        return maximumFieldAlignment;
    }

    public void setMaximumFieldAlignment(int alignment) {
        maximumFieldAlignment = alignment;
    }

    /** [class.union.anon] The unnamed field or variable through which the members of an anonymous union or struct are reached. */
    public @Nullable Entity anonymousHolder() {
        return anonymousHolder;
    }

    public void setAnonymousHolder(Entity holder) {
        anonymousHolder = holder;
    }

    /** The scope of the definition, once that has begun. */
    public Scope scope() {
        return requireNonNull(scope);
    }

    public void setScope(Scope scope) {
        this.scope = scope;
    }

    /** The syntax that the class was built from, which for an instantiation is its pattern's. Closures have none. */
    public TypeSpecifier.@Nullable ClassDefinition definition() {
        return definition;
    }

    public void setDefinition(TypeSpecifier.ClassDefinition definition) {
        this.definition = definition;
    }

    public void remove(Trait trait) {
        traits.remove(trait);
    }

    void add(Field field) {
        fields.add(field);
        layout = null;
    }

    public ClassLayout layout() {
        if (layout == null) layout = ClassLayout.of(this);
        return layout;
    }

    public boolean derivesFrom(ClassEntity other) {
        for (Base base : bases) {
            if (base.entity() == other || base.entity().derivesFrom(other)) return true;
        }
        return false;
    }

    public boolean isOrDerivesFrom(ClassEntity other) {
        return this == other || derivesFrom(other);
    }

    public boolean hasVirtualBases() {
        for (Base base : bases) {
            if (base.isVirtual() || base.entity().hasVirtualBases()) return true;
        }
        return false;
    }

    /** Whether objects hold a pointer to a virtual table. */
    public boolean isDynamic() {
        return is(Trait.POLYMORPHIC) || hasVirtualBases();
    }
}
