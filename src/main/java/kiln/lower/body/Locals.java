package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.Shapes;
import kiln.lower.data.Statics;
import kiln.machine.Origin;
import kiln.machine.Problem;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.tree.Temporary;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Variables and temporaries: where each lives, and when it begins and ends. */
public final class Locals extends Part {
    private final Set<Variable> inMemory;
    private final Map<Variable, Place> bound = new HashMap<>();
    private final IdentityHashMap<Expression, Variable> literals = new IdentityHashMap<>(0);
    private final Map<Variable, Integer> declaringScopes = new HashMap<>();
    private final Set<Variable> reserved = new HashSet<>();
    private final List<Temporary> staticTemporaries = new ArrayList<>(0);

    Locals(Frame frame, Set<Variable> inMemory) {
        super(frame);
        this.inMemory = inMemory;
    }

    /** The temporaries whose lifetimes a variable with static storage extends. */
    public List<Temporary> staticTemporaries() {
        return staticTemporaries;
    }

    public boolean isLocal(Variable variable) {
        return bound.containsKey(variable) || declaringScopes.containsKey(variable);
    }

    /** The variables that may be in scope, in the order of their declarations. */
    List<Variable> variablesInScope() {
        return bound.keySet().stream()
                .filter(variable -> declaringScopes.getOrDefault(variable, 0) < scopes.depth())
                .sorted(Comparator.comparingInt(variable -> variable.location().index()))
                .toList();
    }

    /** Their places. */
    public List<Place> inScope() {
        return variablesInScope().stream()
                .map(variable -> requireNonNull(bound.get(variable)))
                .toList();
    }

    /** The scope that a variable ends with, or the outermost. */
    int declaringScope(Variable variable) {
        return declaringScopes.getOrDefault(variable, 0);
    }

    /** Where a variable itself lives, once it is declared. */
    @Nullable
    Place place(Variable variable) {
        return bound.get(variable);
    }

    /** Gives a variable an object that some other code has begun, and may have ended. */
    public void adopt(Variable variable, int pointer) {
        bound.put(variable, Place.of(pointer, Place.Trust.BOUND));
    }

    /** Notes that a variable in a register needs an address, so that the body is lowered again. */
    void moveToMemory(Variable variable) {
        inMemory.add(variable);
    }

    boolean isMovedToMemory(Variable variable) {
        return inMemory.contains(variable);
    }

    /** The object that a variable is, or that a reference is bound to. */
    Place use(Variable variable, Location location) {
        Place place = bound.get(variable);
        frame.stamps.name(variable, location);
        frame.ownInitialisers.name(variable, location);
        if (place == null && declaringScopes.containsKey(variable)) {
            // It is named in its own initialiser.
            moveToMemory(variable);
            return Place.trusted(code.body.newRegister(RegisterKind.POINTER));
        }
        if (place == null) return outside(variable, location);
        if (!variable.type().isReference()) return place;
        int pointer =
                place.variable() != null ? place.register() : frame.accesses.load(place, variable.type(), location);
        return Place.of(pointer, Place.Trust.BOUND);
    }

    private Place outside(Variable variable, Location location) {
        Type type = variable.type();
        if (variable.storage() == Variable.Storage.THREAD && !Statics.isUsable(variable) && !isProgram()) {
            forbid("the thread_local variable '" + variable + "'", location);
        }
        if (!type.isReference()) {
            Place object = Place.of(code.address(unit.statics.pointer(variable)), Place.Trust.BOUND);
            frame.restricted.useGlobal(variable, object, location);
            return object;
        }
        Constant value = unit.statics.valueOf(variable);
        if (value != null) return Place.of(frame.values.constant(value, type), Place.Trust.BOUND);
        if (!isProgram()
                && unit.options.atLeast(Standard.CXX23)
                && !type.nonReference().isFunction()
                && !variable.isInvalid()) {
            return Place.of(code.address(unit.statics.unknownObject(variable, type.nonReference())), Place.Trust.BOUND);
        }
        Place reference = Place.of(code.address(unit.statics.pointer(variable)), Place.Trust.BOUND);
        return Place.of(frame.accesses.load(reference, type, location), Place.Trust.BOUND);
    }

    /** Gives a variable the value in a register that nothing else changes; for a class, that points to the object. */
    public void bind(Variable variable, int register) {
        Type type = variable.type();
        if (Shapes.isAggregate(type)) {
            Place object = Place.trusted(register);
            bound.put(variable, object);
            if (type.isConst()) protectParameter(object, type, variable.location());
        } else if (needsMemory(variable)) {
            frame.accesses.initialise(begin(variable, originOf(variable)), type, register, variable.location());
        } else {
            bindRegister(variable, register, scopes.innermost());
        }
    }

    private void bindRegister(Variable variable, int register, int scope) {
        bound.put(variable, Place.inRegister(variable, register));
        if (isProgram() && scope >= 0) scopes.noteVariable(scope, register);
    }

    /** The caller, which creates and destroys a parameter, does not know that it is const. */
    private void protectParameter(Place object, Type type, Location location) {
        frame.accesses.lifetime(Operation.Event.PROTECT, object, type, location);
        if (unit.destructorOf(type) == null) return;
        scopes.onExit(
                scopes.innermost(), exit -> frame.accesses.lifetime(Operation.Event.UNPROTECT, object, type, exit));
    }

    private boolean needsMemory(Variable variable) {
        if (inMemory.contains(variable) || Shapes.isAggregate(variable.type())) return true;
        Expression initialiser = variable.initializer();
        return isProgram()
                && (variable.type().isVolatile()
                        || (initialiser != null
                                && !variable.type().isReference()
                                && frame.casts.copiedByte(initialiser) != null));
    }

    /** Begins a variable ahead of its declaration, unless an outer block has done so. */
    void reserve(Variable variable) {
        if (!variable.isInvalid() && reserved.add(variable)) begin(variable, originOf(variable));
    }

    /** The variable whose whole initialiser a literal is. */
    @Nullable
    Variable initialisedBy(Expression.Literal literal) {
        return literals.get(literal);
    }

    private Origin originOf(Variable variable) {
        Origin origin = unit.machine.blocks.newOrigin(
                Origin.Storage.VARIABLE, shapes.of(variable.type()), variable.name(), variable.location());
        unit.volatiles.define(origin, variable.type());
        if (variable.type().isConst()) origin.markConst();
        align(origin, variable.type(), variable.requestedAlignment());
        return origin;
    }

    private Place begin(Variable variable, Origin origin) {
        Place place = Place.trusted(scopes.begin(scopes.innermost(), origin));
        bound.put(variable, place);
        return place;
    }

    /**
     * [stmt.dcl] Declares a variable in the innermost scope. Its initialiser is a full-expression unless it is hidden.
     */
    void declare(Variable variable, boolean isHidden, Location location) {
        Type type = variable.type();
        Expression initialiser = variable.initializer();
        if (initialiser == null || variable.isInvalid()) {
            code.fail(Problem.INVALID.with(), location);
            return;
        }
        if (ArrayType.hasVariableLength(type)) {
            new VariableLengths(frame).declare(variable, initialiser, location);
            return;
        }
        Place object = reserved.contains(variable) ? bound.get(variable) : null;
        if (object != null) frame.accesses.lifetime(Operation.Event.CREATE, object, type, location);
        else bound.remove(variable);
        Constant known = variable.is(Variable.Trait.CONSTEXPR) ? unit.statics.valueOf(variable) : null;
        // It has static storage, wherever it is declared.
        if (variable.is(Variable.Trait.PERSISTENT)) return;
        if (known != null && !type.isReference()) initialiser = new Expression.Literal(known, type, location);
        if (initialiser instanceof Expression.Literal) literals.put(initialiser, variable);
        int scope = scopes.innermost();
        declaringScopes.put(variable, scope);
        if (frame.namedResult.is(variable) && object == null) {
            declareAsResult(variable, initialiser, location);
            return;
        }
        if (frame.namedResult.is(variable)) moveToMemory(variable);
        Expression copied = frame.casts.copiedInto(variable, initialiser);
        Origin origin = object == null
                        && (copied != null || needsMemory(variable) || initialiser instanceof Expression.Uninitialized)
                ? originOf(variable)
                : null;
        if (origin != null) object = begin(variable, origin);
        if (!isHidden) scopes.enter();
        if (object == null) {
            bindRegister(variable, code.copy(frame.initialisation.scalar(type, initialiser)), scope);
        } else {
            frame.ownInitialisers.expect(variable, object, initialiser);
            if (copied != null) frame.accesses.copy(object, frame.places.of(copied), type, false, location);
            else if (origin == null) frame.initialisation.object(object, type, initialiser);
            else frame.stamps.initialise(origin, object, type, initialiser, variable);
            frame.ownInitialisers.start(initialiser);
            // Its constructor may have kept a pointer that is not to volatile.
            if (type.isClass() && type.isVolatile() && !isProgram())
                frame.conversions.guardVolatile(object.register(), type, location);
        }
        if (!isHidden) scopes.leave(location, object == null ? null : frame.destruction.abandoning(object, type));
        if (object != null) frame.destruction.schedule(scope, object, type, true);
    }

    private void declareAsResult(Variable variable, Expression initialiser, Location location) {
        int scope = scopes.innermost();
        Place result = Place.trusted(frame.resultObject);
        Type type = variable.type().unqualified();
        bound.put(variable, result);
        scopes.enter();
        frame.initialisation.object(result, type, initialiser);
        Scopes.Cleanup cleanup = frame.destruction.abandoning(result, type);
        if (cleanup != null) scopes.onThrow(scope, cleanup);
        scopes.leave(location);
    }

    /** [conv.rval] */
    Place materialise(Expression.Materialize expression) {
        Temporary temporary = expression.temporary();
        Variable owner = temporary.extendedBy();
        if (owner != null && (!owner.isAutomatic() || (owner.is(Variable.Trait.CONSTEXPR) && !isLocal(owner)))) {
            staticTemporaries.add(temporary);
            Place object = Place.trusted(code.address(unit.statics.pointer(temporary)));
            frame.initialisation.object(object, temporary.type(), expression.value());
            if (isProgram()) new StaticLocals(frame).extend(temporary);
            return object;
        }
        Integer scope = owner == null ? null : declaringScopes.get(owner);
        return temporary(scope == null ? scopes.innermost() : scope, temporary.type(), expression.value());
    }

    /** An object that lasts to the end of the full-expression. */
    public Place temporary(Type type, Expression value) {
        return temporary(scopes.innermost(), type, value);
    }

    private Place temporary(int scope, Type type, Expression value) {
        Origin origin = temporaryOrigin(type, value.location());
        Place object = Place.trusted(scopes.begin(scope, origin));
        frame.stamps.initialise(origin, object, type, value, null);
        frame.destruction.schedule(scope, object, type, false);
        return object;
    }

    /** Uninitialised storage that lasts as long as a scope. */
    Place scratch(int scope, Type type, Location location) {
        return Place.trusted(scopes.begin(scope, temporaryOrigin(type, location)));
    }

    private Origin temporaryOrigin(Type type, Location location) {
        Origin origin = unit.machine.blocks.newOrigin(Origin.Storage.TEMPORARY, shapes.of(type), "", location);
        if (type.isConst()) origin.markConst();
        align(origin, type, 1);
        return origin;
    }

    private void align(Origin origin, Type type, int requested) {
        if (isProgram() && !type.isReference()) origin.alignTo(Math.max(Sizes.alignmentOf(type), requested));
    }
}
