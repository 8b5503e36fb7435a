package kiln.semantics;

import java.util.Objects;
import java.util.function.Supplier;
import kiln.model.entity.Entity;
import kiln.semantics.statement.BodyState;
import org.jspecify.annotations.Nullable;

/** What surrounds the code that is being elaborated, beyond its scope. Every instantiation starts a fresh one. */
public final class Context {
    public enum Mode {
        EVALUATED,
        /** [expr.const] Manifestly constant-evaluated, or in an immediate function context. */
        CONSTANT,
        /** [expr.context] */
        UNEVALUATED,
        /** [stmt.if] A discarded statement outside a template. */
        DISCARDED
    }

    private Mode mode;
    private int nesting;
    private final @Nullable BodyState body;
    private boolean substitution;
    private boolean namedImmediateFunction;
    private @Nullable Site defaultArgumentUse;
    private @Nullable Entity defaultOwner;

    public Context(Mode mode, @Nullable BodyState body) {
        this.mode = mode;
        this.body = body;
    }

    public Mode mode() {
        return mode;
    }

    public boolean isUnevaluated() {
        return mode == Mode.UNEVALUATED;
    }

    /** [basic.def.odr] Whether naming a function or variable here calls for its definition. */
    public boolean odrUses() {
        return mode == Mode.EVALUATED || mode == Mode.CONSTANT;
    }

    public <T> T in(Mode inner, Supplier<T> construct) {
        Mode outer = mode;
        mode = inner;
        nesting++;
        try {
            return construct.get();
        } finally {
            mode = outer;
            nesting--;
        }
    }

    /** Whether the code is evaluated on its own, apart from any call of the function around it. */
    public boolean isInConstantExpression() {
        return mode == Mode.CONSTANT && nesting > 0;
    }

    /** The function body that is being elaborated, if any. */
    public @Nullable BodyState body() {
        return body;
    }

    public void noteImmediateFunction() {
        namedImmediateFunction = true;
    }

    public boolean namedImmediateFunction() {
        return namedImmediateFunction;
    }

    /** [support.srcloc.cons] The call for which a default argument or member initialiser is being elaborated. */
    public @Nullable Site defaultArgumentUse() {
        return defaultArgumentUse;
    }

    /** The function or member that {@link #defaultArgumentUse} takes the default of. */
    public @Nullable Entity defaultOwner() {
        return defaultOwner;
    }

    /** The context for a default argument or member initialiser. The outermost use is the one that counts. */
    public Context onBehalfOf(Site use, Entity owner) {
        Context inner = new Context(mode, null);
        inner.defaultArgumentUse = Objects.requireNonNullElse(defaultArgumentUse, use);
        inner.defaultOwner = Objects.requireNonNullElse(defaultOwner, owner);
        return inner;
    }

    void markSubstitution() {
        substitution = true;
    }

    /** [temp.deduct.general] Whether an error here may be a mere substitution failure, so that no extension applies. */
    public boolean isSubstitution() {
        return substitution;
    }
}
