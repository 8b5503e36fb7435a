package kiln.lower.body;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.lower.Unit;
import kiln.lower.builtin.Builtins;
import kiln.lower.builtin.ProgramBuiltins;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import org.jspecify.annotations.Nullable;

/** The state of lowering one body, and the parts that do it. */
public final class Frame {
    final Unit unit;
    public final @Nullable Function function;
    public final Builder code;

    /** C17 6.9.1: whether this is the version of a C function for callers that may not use its result. */
    final boolean mayOmitResult;

    public final Scopes scopes;
    public final Locals locals;
    public final Accesses accesses;
    public final Places places;
    public final Values values;
    public final Arithmetic arithmetic;
    public final Componentwise componentwise;
    public final Conversions conversions;
    public final Initialisation initialisation;
    public final Destruction destruction;
    final EmptyLifetimes empties;
    final OwnInitialisers ownInitialisers;
    final Stamps stamps;
    public final Allocations allocations;
    public final Calls calls;
    public final Builtins builtins;
    final Statements statements;
    public final Casts casts;
    final NamedResult namedResult;
    final Sequencing sequencing;
    public final RestrictPointers restricted;
    final VirtualBases virtualBases;
    final DynamicTypes dynamicTypes;
    public final ProgramBuiltins programBuiltins;
    public final Throws raising;
    final TryBlocks tryBlocks;
    public final LongJumps longJumps;
    public final Marks marks;

    /** Whether this is an algorithm of the library that works on the user's objects, and so may begin none by assigning to it. */
    boolean borrowsStorage;

    /** The statement that is the function's whole body. */
    @Nullable
    Statement outermost;

    /** The member that each odr-use of a captured constant means. */
    final IdentityHashMap<Expression, Expression> capturedConstants = new IdentityHashMap<>(0);

    /** The registers of {@code this} and of the pointer to the result object, where there are such. */
    public int self = Instruction.NONE;

    int resultObject = Instruction.NONE;

    /** The register of the pointer to the {@link VariadicArguments} of a program's function that has an ellipsis. */
    int variadicArguments = Instruction.NONE;

    /** {@code routine} names the code in call stacks; {@code inMemory} are the variables known to need an address. */
    public Frame(Unit unit, @Nullable Function function, Object routine, Body body, Set<Variable> inMemory) {
        this.unit = unit;
        this.function = function;
        mayOmitResult = routine instanceof kiln.ir.Function version && unit.functions.mayOmitResult(version);
        code = new Builder(body, unit.machine.sites, routine);
        scopes = new Scopes(code);
        locals = new Locals(this, inMemory);
        accesses = unit.machine.isProgram() ? new ProgramAccesses(this) : new Accesses(this);
        places = new Places(this);
        values = new Values(this);
        arithmetic = new Arithmetic(this);
        componentwise = new Componentwise(this);
        conversions = new Conversions(this);
        initialisation = new Initialisation(this);
        destruction = new Destruction(this);
        empties = new EmptyLifetimes(this);
        stamps = new Stamps(this);
        ownInitialisers = new OwnInitialisers(this);
        allocations = unit.machine.isProgram() ? new ProgramAllocations(this) : new Allocations(this);
        calls = new Calls(this);
        builtins = new Builtins(this);
        statements = new Statements(this);
        casts = new Casts(this);
        namedResult = new NamedResult(this);
        sequencing = new Sequencing(this);
        restricted = new RestrictPointers(this);
        virtualBases = new VirtualBases(this);
        dynamicTypes = new DynamicTypes(this);
        programBuiltins = new ProgramBuiltins(this);
        raising = new Throws(this);
        tryBlocks = new TryBlocks(this);
        longJumps = new LongJumps(this);
        marks = new Marks(this);
    }

    boolean isInConstructorOrDestructor() {
        return function != null && (function.isConstructor() || function.isDestructor());
    }

    public static Set<Variable> noVariables() {
        return new HashSet<>();
    }

    /**
     * Lowers code on the assumption that scalar variables can live in registers. If one turns out to need an address,
     * the code is lowered again, which is cheaper than a separate walk over every tree.
     */
    public static Frame lower(
            Unit unit, @Nullable Function function, Object routine, Supplier<Body> empty, Consumer<Frame> action) {
        Set<Variable> inMemory = noVariables();
        while (true) {
            int known = inMemory.size();
            Frame frame = new Frame(unit, function, routine, empty.get(), inMemory);
            action.accept(frame);
            if (inMemory.size() == known) return frame;
        }
    }
}
