package kiln.machine;

import static java.util.Objects.requireNonNull;

import java.util.function.IntConsumer;
import kiln.machine.program.Addresses;
import kiln.machine.program.ProgramLifetimes;
import kiln.machine.program.ProgramMemory;
import kiln.machine.program.Rebound;
import kiln.machine.program.Restrictions;
import kiln.options.Limits;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * The state of the abstract machine for one compilation, and the checks that combine its parts.
 *
 * <p>Each check is a predicate and a slow path. The {@code recover} paths may return, after which execution carries on.
 * The interpreter calls those predicates and slow paths apart, so that the combined methods here keep a clean branch
 * profile for compiled code.
 */
public final class Machine {
    /** The most words that the arguments of one call may take. */
    public static final int WORD_LIMIT = 1 << 13;

    public final Sites sites = new Sites();
    public final Memory memory;
    public final Blocks blocks;
    public final Subobjects subobjects;
    public final Unions unions;
    public final Lifetimes lifetimes;
    public final EmptyObjects empties;
    public final HiddenCells hidden;
    public final Replacements replacements = new Replacements(this);
    public final Heap heap;
    public final Faults faults;

    /**
     * Carries arguments into, and results out of, intrinsics and calls between tiers, packed from index 0. Any call may
     * overwrite it, so a callee takes its arguments first.
     */
    public final long[] words = new long[WORD_LIMIT];

    /**
     * The steps left before {@link #refuel}. A tier may subtract many at once, provided that the limit is met at the
     * same {@link #step}.
     */
    public long fuel;

    /** How many more calls may nest. */
    public int headroom;

    /** The least headroom so far, which tells how deep the evaluation went. */
    public int lowestHeadroom;

    /** Null unless a profiler needs call stacks. Both tiers then keep it, and {@link #headroom}, up to date. */
    public @Nullable CallTrail trail;

    public ExceptionState exceptions = new ExceptionState(false);

    private final Limits limits;
    private long reserve;
    private long slice;
    private @Nullable IntConsumer watcher;
    private @Nullable HotLoops hotLoops;
    private @Nullable Sampler sampler;

    private final @Nullable ProgramMemory programMemory;
    private @Nullable Restrictions restrictions;

    public Machine(Limits limits) {
        this(limits, Policy.CONSTANT);
    }

    public Machine(Limits limits, Policy policy) {
        this.limits = limits;
        memory = new Memory(limits.memoryBytes());
        blocks = new Blocks(memory, policy);
        subobjects = new Subobjects(blocks);
        empties = new EmptyObjects(memory, subobjects);
        unions = new Unions(memory, subobjects, empties);
        hidden = new HiddenCells(memory, blocks);
        faults = new Faults(memory, blocks, sites, subobjects, unions, empties);
        programMemory = policy == Policy.PROGRAM ? new ProgramMemory(this) : null;
        lifetimes = programMemory == null
                ? new Lifetimes(memory, blocks, subobjects, unions, faults, empties)
                : new ProgramLifetimes(this, programMemory);
        heap = new Heap(memory, blocks, lifetimes, faults, programMemory == null ? null : programMemory.heap);
    }

    /** Whether the policy is {@link Policy#PROGRAM}. */
    public boolean isProgram() {
        return programMemory != null;
    }

    /** What a program's {@code restrict} pointers have reached. */
    public Restrictions restrictions() {
        if (restrictions == null) restrictions = new Restrictions(this);
        return restrictions;
    }

    public ProgramMemory programMemory() {
        return requireNonNull(programMemory);
    }

    /** Counts one loop iteration or call. */
    public void step(int site) {
        if (fuel == 0) refuel(0, 1, site);
        fuel--;
    }

    /**
     * The slow path for a tier that has only {@code left} of the {@code needed} steps. It gives the new fuel, or fails
     * at the limit. Unless a watcher asks for slices, the first fuel is all but the last steps, which are given
     * singly to find the hottest loop.
     */
    public long refuel(long left, int needed, int site) {
        fuel = left;
        long more = Math.min(reserve - HotLoops.WINDOW, slice);
        if (sampler != null) more = Math.min(more, sampler.sample(site, stepsTaken() + left + 1));
        if (more <= 0) {
            if (hotLoops == null) hotLoops = new HotLoops();
            hotLoops.count(sites.loopAround(site), needed);
        } else if (watcher != null && (sampler == null || stepsTaken() % slice + more >= slice)) {
            watcher.accept(site);
        }
        more = Math.min(reserve, Math.max(more, needed - left));
        reserve -= more;
        fuel += more;
        if (fuel < needed) throw outOfSteps(site);
        return fuel;
    }

    /** Starts the trail. No code may have been compiled yet. */
    public CallTrail keepTrail() {
        trail = new CallTrail(limits.callDepth());
        return trail;
    }

    /** Hands the next step, and those that it then asks for, to a sampler, until the current budget ends. */
    public void sampleWith(Sampler newSampler) {
        sampler = newSampler;
        reserve += fuel;
        fuel = 0;
    }

    /** The steps that may still be taken, given the fuel that a tier holds. */
    public long stepsLeft(long heldFuel) {
        return heldFuel + reserve;
    }

    public long stepsTaken() {
        return limits.steps() - stepsLeft(fuel);
    }

    public int deepestNesting() {
        return limits.callDepth() - lowestHeadroom;
    }

    /** What an evaluation has left, set aside while another runs inside it. */
    public record Budget(
            long fuel,
            long reserve,
            int headroom,
            int lowestHeadroom,
            int userCall,
            @Nullable IntConsumer watcher,
            @Nullable HotLoops hotLoops,
            @Nullable Sampler sampler) {}

    /** Gives a new evaluation the full limits. Any watcher gets the current site after each {@code steps} steps. */
    public Budget startBudget(@Nullable IntConsumer newWatcher, long steps) {
        Budget outer = new Budget(fuel, reserve, headroom, lowestHeadroom, blocks.userCall, watcher, hotLoops, sampler);
        slice = steps;
        long uncounted = Math.max(limits.steps() - HotLoops.WINDOW, 0);
        long first = newWatcher == null ? uncounted : Math.min(steps, uncounted);
        restoreBudget(new Budget(
                first, limits.steps() - first, limits.callDepth(), limits.callDepth(), 0, newWatcher, null, null));
        return outer;
    }

    public void restoreBudget(Budget budget) {
        fuel = budget.fuel();
        reserve = budget.reserve();
        headroom = budget.headroom();
        lowestHeadroom = budget.lowestHeadroom();
        blocks.userCall = budget.userCall();
        watcher = budget.watcher();
        hotLoops = budget.hotLoops();
        sampler = budget.sampler();
    }

    public Fault outOfSteps(int site) {
        Location hottest = hotLoops == null ? Location.NONE : hotLoops.hottest();
        return Problem.STEP_LIMIT
                .with(limits.steps())
                .note(hottest, "this loop was the hottest when the limit was reached")
                .at(site);
    }

    /** The caller brackets a call with this and {@link #leave}. A fault need not leave. */
    public void enter(int site) {
        if (trail != null) trail.note(headroom, 1, site);
        if (--headroom < 0) throw tooDeep(site);
        lowestHeadroom = Math.min(lowestHeadroom, headroom);
    }

    public void leave() {
        headroom++;
    }

    public Fault tooDeep(int site) {
        return Problem.DEPTH_LIMIT.at(site, limits.callDepth());
    }

    /** Whether a pointer designates an object in live storage: it is not null, past the end, dangling or dormant. */
    public boolean designatesObject(long id, int address, int high) {
        return address < high && blocks.isLive(id);
    }

    /** The check before a subobject is named, a member function called or a reference bound. */
    public void checkObject(long id, int address, int high, int site) {
        if (!designatesObject(id, address, high)) recoverObject(id, address, high, site);
    }

    /** Returns only for a dormant static object, whose address is usable without its value. */
    public void recoverObject(long id, int address, int high, int site) {
        if (address >= high || !blocks.isDormant(id)) throw faults.noObject(id, address, high, site);
    }

    /** The check before memory is touched through a pointer. */
    public void checkAccess(long id, int address, int high, int site) {
        if (!designatesObject(id, address, high)) recoverAccess(id, address, high, site);
    }

    /** Loads a dormant static object, which may run other evaluations, grow the arena and overwrite the words. */
    public void recoverAccess(long id, int address, int high, int site) {
        recoverObject(id, address, high, site);
        ((StaticObject) blocks.origin(id).name()).load(site);
    }

    /** Whether the scalar at an address in a live block is initialised, for showing it. */
    public boolean isReadable(long id, int address) {
        return programMemory == null
                ? memory.isReadable(id, address)
                : programMemory.cells.firstUninitialised(address, 1) < 0;
    }

    public void checkRead(long id, int address, int site) {
        if (!memory.isReadable(id, address)) throw faults.unreadable(id, address, site);
    }

    /** Checks an assignment and marks the cell initialised. */
    public void checkWrite(long id, int address, int site) {
        if (!memory.isWritable(id, address)) throw faults.unwritable(id, address, site);
        memory.markInitialised(id, address);
    }

    /** As {@link #checkWrite}, for an assignment that may also begin the lifetime of what it assigns to. */
    public void checkCreatingWrite(long id, int address, int site) {
        if (!memory.isWritable(id, address)) recoverCreatingWrite(id, address, site);
        memory.markInitialised(id, address);
    }

    public void recoverCreatingWrite(long id, int address, int site) {
        lifetimes.prepare(id, address, null, site);
    }

    /** [expr.eq] Whether two pointers are equal. */
    public boolean equal(long id, int address, long otherId, int otherAddress, int site) {
        if (Pointers.sameBlock(id, otherId) && programMemory == null) return address == otherAddress;
        if (programMemory != null)
            return Addresses.toInteger(id, address) == Addresses.toInteger(otherId, otherAddress);
        if (id != 0 && otherId != 0) checkDistinct(id, address, otherId, otherAddress, site);
        return false;
    }

    /** [expr.rel] Checks that two pointers may be ordered. */
    public void checkOrdered(long id, long otherId, int site) {
        if (programMemory == null) Pointers.checkOrdered(id, otherId, site);
        else if (!Pointers.sameBlock(id, otherId) || (id == 0) != (otherId == 0))
            programMemory.addresses.checkOrdered(site);
    }

    /** The end of one complete object may or may not be the start of another. */
    private void checkDistinct(long id, int address, long otherId, int otherAddress, int site) {
        int offset = address - blocks.address(id);
        int otherOffset = otherAddress - blocks.address(otherId);
        if (offset == 0 && otherOffset != 0 && otherOffset == blocks.size(otherId)) {
            rejectAdjacent(otherId, id, site);
        } else if (otherOffset == 0 && offset != 0 && offset == blocks.size(id)) {
            rejectAdjacent(id, otherId, site);
        } else if (staticObject(id) instanceof StaticObject first
                && staticObject(otherId) instanceof StaticObject second
                && first.mayOverlap(offset, second, otherOffset)) {
            throw Problem.OVERLAPPING_LITERALS.at(site);
        }
    }

    private @Nullable StaticObject staticObject(long id) {
        return blocks.exists(id)
                        && blocks.origin(id).storage() == Origin.Storage.STATIC
                        && blocks.origin(id).name() instanceof StaticObject object
                ? object
                : null;
    }

    private void rejectAdjacent(long first, long second, int site) {
        if (!blocks.exists(first) || !blocks.exists(second)) return;
        throw Problem.UNSPECIFIED_EQUALITY.at(site, blocks.origin(second), blocks.origin(first));
    }

    /** [expr.static.cast] The bounds of the object of the given shape at an address; there must be one. */
    public long locate(long id, int address, Shape shape, int site) {
        if (blocks.isLive(id) && blocks.origin(id).shape() == shape && blocks.address(id) == address) {
            return Pointers.bounds(address, address + blocks.size(id));
        }
        return programMemory == null
                ? locateSubobject(id, address, shape, site)
                : Rebound.block(blocks, id, address, address, address);
    }

    /** The search that {@link #locate} makes, which in a program is only for a block that keeps its type. */
    public long locateSubobject(long id, int address, Shape shape, int site) {
        long bounds = blocks.exists(id) ? subobjects.bounds(id, address, shape) : Subobjects.NOT_FOUND;
        if (bounds == Subobjects.NOT_FOUND) throw faults.badCast(id, shape, site);
        return bounds;
    }
}
