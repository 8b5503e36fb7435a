package kiln.machine;

import java.util.List;
import java.util.function.Supplier;
import kiln.machine.program.Addresses;
import org.jspecify.annotations.Nullable;

/** Works out why a memory check failed, and names the object. Only failing evaluations come here. */
public final class Faults {
    private record Miscast(long id, int address, Supplier<Failure> reason, int site) {}

    private @Nullable Miscast miscast;
    private final Memory memory;
    private final Blocks blocks;
    private final Sites sites;
    private final Subobjects subobjects;
    private final Unions unions;
    private final EmptyObjects empties;

    Faults(Memory memory, Blocks blocks, Sites sites, Subobjects subobjects, Unions unions, EmptyObjects empties) {
        this.memory = memory;
        this.blocks = blocks;
        this.sites = sites;
        this.subobjects = subobjects;
        this.unions = unions;
        this.empties = empties;
    }

    /** Remembers why a {@link ClassCast} has taken a pointer's bounds away. */
    public void noteMiscast(long id, int address, Supplier<Failure> reason, int site) {
        miscast = new Miscast(id, address, reason, site);
    }

    /** The fault for a pointer that is null, past the end or dangling. */
    public Fault noObject(long id, int address, int high, int site) {
        if (id == 0) return Problem.NULL_DEREFERENCE.at(site);
        if (Addresses.isWild(id)) return Problem.WILD.at(site, Long.toHexString(Addresses.toInteger(id, address)));
        if (!blocks.exists(id)) return ended(Problem.ENDED, id).at(site);
        if (address == high
                && miscast instanceof Miscast cast
                && Pointers.sameBlock(cast.id(), id)
                && cast.address() == address) {
            Failure failure = cast.reason().get();
            return about(failure.note(sites.get(cast.site()).location(), "the pointer was cast here"), id, site);
        }
        Origin origin = blocks.origin(id);
        boolean whole = address == high && high == blocks.address(id) + blocks.size(id);
        return about(Problem.PAST_THE_END.with(whole ? origin : "an array or member within " + origin), id, site);
    }

    /** The fault for a cell that is not {@link Memory#isReadable}. */
    public Fault unreadable(long id, int address, int site) {
        if (!memory.isWritable(id, address)
                && !isUnsetConst(id, address)
                && !Cells.isHidden(memory.cell(address), Cells.POSTPONED)) return absent(id, address, null, site);
        return about(Problem.UNINITIALISED.with(name(id, address, null)), id, site);
    }

    /** The fault for a cell that is not {@link Memory#isWritable}. */
    public Fault unwritable(long id, int address, int site) {
        return memory.isReadable(id, address) || isUnsetConst(id, address)
                ? constModified(id, address, null, site)
                : absent(id, address, null, site);
    }

    private boolean isUnsetConst(long id, int address) {
        return memory.cell(address) == Cells.unsetConst((char) id);
    }

    Fault constModified(long id, int address, @Nullable Shape shape, int site) {
        return about(Problem.CONST_MODIFIED.with(name(id, address, shape)), id, site);
    }

    /** The fault for live storage that does not hold the object of this shape (null: a scalar). */
    Fault absent(long id, int address, @Nullable Shape shape, int site) {
        int first = shape == null || shape.runs().length == 0 ? address : address + shape.runs()[0].offset();
        char cell = shape != null
                        && shape.runs().length == 0
                        && (Pointers.view(id) == 0 || empties.state(id, address, shape) != Cells.READY)
                ? empties.state(id, address, shape)
                : memory.cell(first);
        if (Cells.isHidden(cell, Cells.VOLATILE))
            return about(Problem.VOLATILE_ACCESS.with(name(id, address, shape)), id, site);
        if (cell == Cells.MUTABLE) return about(Problem.MUTABLE_READ.with(name(id, address, shape)), id, site);
        Subobjects.Step step = Cells.isDestroyed(cell) ? null : unions.firstInactive(id, address, shape);
        if (step != null && step.container() instanceof Shape.Union union) {
            int active = unions.activeMember(step.id(), step.address(), union);
            Object used = union.members().get(step.index()).entity();
            String other = active == Unions.NO_MEMBER
                    ? "no member"
                    : "'" + union.members().get(active).entity() + "'";
            return about(Problem.INACTIVE_MEMBER.with(used, name(step.id(), step.address(), union), other), id, site);
        }
        Problem problem = Cells.isDestroyed(cell) || Cells.isDestroyedUnion(cell) ? Problem.ENDED : Problem.NOT_STARTED;
        return about(problem.with(name(id, address, shape)), id, site);
    }

    Fault badCast(long id, Shape shape, int site) {
        if (!blocks.exists(id)) return noObject(id, 0, 0, site);
        Origin origin = blocks.origin(id);
        return about(
                Problem.BAD_DOWNCAST.with(
                        origin.isNamed() ? origin + " of type '" + origin.shape() + "'" : origin, shape),
                id,
                site);
    }

    /** A problem whose one value is a block that has ended, with the places where it began and ended. */
    public Failure ended(Problem problem, long id) {
        Blocks.Ended ended = blocks.ended(id);
        if (ended == null) return problem.with("an object");
        Failure failure = created(problem.with(ended.origin()), ended.origin());
        Site end = sites.get(ended.site());
        failure = failure.note(end.location(), "its lifetime ended here");
        if (!sites.isLibrary(end)) return failure;
        Site call = end.caller();
        while (call != null && sites.isLibrary(call)) call = call.caller();
        return failure.note((call != null ? call : sites.get(ended.userCall())).location(), "during this call");
    }

    /** Adds the note that says where an object came from. */
    public static Failure created(Failure failure, Origin origin) {
        String verb = switch (origin.storage()) {
            case VARIABLE, STATIC -> "declared";
            case TEMPORARY -> "created";
            case EXCEPTION -> "thrown";
            case NEW, NEW_ARRAY, ALLOCATOR, MALLOC, OPERATOR_NEW, OPERATOR_NEW_ARRAY, STACK -> "allocated";
        };
        return failure.note(origin.location(), "it was " + verb + " here");
    }

    private Fault about(Failure failure, long id, int site) {
        return created(failure, blocks.origin(id)).at(site);
    }

    /** A phrase for a subobject, such as {@code 'grid.rows[2]'}. */
    public String name(long id, int address, @Nullable Shape shape) {
        Origin origin = blocks.origin(id);
        String steps = steps(id, address, shape);
        if (steps == null || steps.isEmpty()) return origin.toString();
        return origin.isNamed() ? "'" + origin.name() + steps + "'" : "'" + steps + "' of " + origin;
    }

    /** An expression for a subobject of a variable; null for any other. */
    public @Nullable String designator(long id, int address, Shape shape) {
        Origin origin = blocks.origin(id);
        String steps = origin.isNamed() ? steps(id, address, shape) : null;
        return steps == null ? null : origin.name() + steps;
    }

    private @Nullable String steps(long id, int address, @Nullable Shape shape) {
        List<Subobjects.Step> path = subobjects.path(id, address, shape);
        return path == null ? null : Subobjects.spell(path);
    }
}
