package kiln.model.entity;

import java.util.EnumSet;
import java.util.Set;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.model.value.Referent;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import org.jspecify.annotations.Nullable;

/** [basic.pre] A variable, parameter or static data member. The owner of a local one is its function. */
public final class Variable extends Entity implements Referent {
    public enum Storage {
        AUTOMATIC,
        STATIC,
        THREAD
    }

    public enum Trait {
        PARAMETER,
        CONSTEXPR,
        CONSTINIT,
        /** C17 6.7.3.1 */
        RESTRICT,
        INLINE,
        /** Some declaration says {@code static}. */
        STATIC,
        /** Some declaration says {@code extern}. */
        EXTERN,
        C_LINKAGE,
        /** A definition has been seen, as opposed to an {@code extern} declaration. */
        DEFINED,
        /** A constexpr variable that keeps heap memory, and so is never destroyed. */
        PERSISTENT,
        /** [expr.const] A constexpr variable whose value points into its function's frame, and so differs between calls. */
        FRAME_RELATIVE,
        /** Declared {@code weak}, so its address may be null. */
        WEAK,
        /** A tentative definition under {@code -fcommon}, which yields to any other. */
        COMMON,
        /** [temp.param] Stands for a template argument of class type. */
        TEMPLATE_PARAMETER_OBJECT,
        /** Comes from a template, itself or through what encloses it. */
        INSTANTIATED,
        /** Declared while a body is parsed, for name lookup alone. */
        SKETCH,
        /** Odr-used, so that a definition has been asked for. */
        USED
    }

    private final Storage storage;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private Lazy<Type> type;
    private int requestedAlignment;
    private @Nullable Expression initializer;
    private @Nullable Written<Declaration.Simple> pending;
    private @Nullable Declarator declarator;
    private @Nullable Attribute priority;

    public Variable(String name, Entity owner, Storage storage, Lazy<Type> type, Location location) {
        super(name, owner, location);
        this.storage = storage;
        this.type = type;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isAutomatic() {
        return storage == Storage.AUTOMATIC;
    }

    /** Whether a function defines it, rather than only declaring it {@code extern}. */
    public boolean belongsToFunction() {
        return owner() instanceof Function && !is(Trait.EXTERN);
    }

    @Override
    public Type type() {
        return type.get();
    }

    public void setType(Type type) {
        this.type = Lazy.of(type);
    }

    public void setType(Lazy<Type> type) {
        this.type = type;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public void add(Trait trait) {
        traits.add(trait);
    }

    public void remove(Trait trait) {
        traits.remove(trait);
    }

    public int requestedAlignment() {
        return requestedAlignment;
    }

    public void requestAlignment(int alignment) {
        requestedAlignment = Math.max(requestedAlignment, alignment);
    }

    /**
     * A prvalue for an object and a glvalue for a reference. For variables with static storage, ask {@code Definitions} instead,
     * since the initialiser may still have to be instantiated.
     */
    public @Nullable Expression initializer() {
        return initializer;
    }

    public void setInitializer(@Nullable Expression initializer) {
        this.initializer = initializer;
    }

    /** The declaration whose initialiser is yet to be instantiated [temp.inst]. */
    public @Nullable Written<Declaration.Simple> pending() {
        return pending;
    }

    public void setPending(@Nullable Written<Declaration.Simple> pending) {
        this.pending = pending;
    }

    /** The declarator in the class, which all instantiations of a static data member share. */
    public @Nullable Declarator declarator() {
        return declarator;
    }

    public void setDeclarator(Declarator declarator) {
        this.declarator = declarator;
    }

    /** GNU's {@code init_priority} attribute. */
    public @Nullable Attribute priority() {
        return priority;
    }

    public void setPriority(Attribute priority) {
        this.priority = priority;
    }

    /** [expr.const] Whether the variable is usable in constant expressions, provided that it is constant-initialised. */
    public boolean isPotentiallyConstant() {
        if (is(Trait.PARAMETER)) return false;
        Type declared = type();
        return is(Trait.CONSTEXPR)
                || declared.isReference()
                || (declared.isConst() && !declared.isVolatile() && declared.isIntegralOrEnum());
    }
}
