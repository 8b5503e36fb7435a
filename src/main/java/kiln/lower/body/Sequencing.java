package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import kiln.ir.Block;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.data.ProgramShapes;
import kiln.lower.data.Shapes;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.model.entity.Field;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [intro.execution], C17 6.5p2: finds unsequenced accesses to one scalar, of which one is a change. Each access is compared
 * with those of the operands that precede it in the code but not in the language, at run time if both go through pointers.
 */
final class Sequencing extends Part {
    /** An access. It is settled once a sequence point has followed it. */
    private static final class Event {
        final Place place;
        final Type type;
        final boolean writes;
        final Location location;
        final @Nullable Block block;
        boolean isSettled;

        /** If the access may not have been made, the block that ends before the choice. */
        @Nullable
        Block fork;

        Event(Place place, Type type, boolean writes, Location location, @Nullable Block block) {
            this.block = block;
            this.place = place;
            this.type = type;
            this.writes = writes;
            this.location = location;
        }
    }

    /** The operands of one operator. The events from {@code start} to {@code end} are unsequenced with the code being lowered. */
    final class Operands {
        private final int start = events.size();
        private int end = start;
        private boolean onlyUnsettledWrites;

        /** Comes between two operands. */
        void next() {
            end = events.size();
        }

        /** Comes before the store of an assignment, which follows the values of its operands but not their side effects. */
        void store() {
            end = events.size();
            onlyUnsettledWrites = true;
        }

        void close() {
            if (this == sequenced) return;
            open.removeLast();
            if (open.isEmpty()) events.clear();
        }
    }

    private List<Event> events = new ArrayList<>(0);
    private List<Operands> open = new ArrayList<>(0);
    private final Operands sequenced = new Operands();
    private final BitSet exposed = new BitSet();

    Sequencing(Frame frame) {
        super(frame);
    }

    /** Starts operands that are unsequenced in every language. */
    Operands open(Location location) {
        if (!location.isKnown() || unit.isLibrary(location)) return sequenced;
        open.add(new Operands());
        return open.getLast();
    }

    /** Starts operands that C++17 has put in order. */
    Operands openBeforeCxx17(Location location) {
        return unit.isC(location) || !unit.options.atLeast(Standard.CXX17) ? open(location) : sequenced;
    }

    int mark() {
        return events.size();
    }

    /** A sequence point follows the accesses since a mark. */
    void settle(int mark) {
        for (int i = mark; i < events.size(); i++) events.get(i).isSettled = true;
    }

    /** The accesses since a mark may not have been made, unless they came before the end of the given block. */
    void makeConditional(int mark, @Nullable Block fork) {
        for (int i = mark; i < events.size(); i++) {
            if (events.get(i).block != fork) events.get(i).fork = fork;
        }
    }

    /** [expr.post.incr] The change that has just been noted may come after the operator's value is used. */
    void postponeChange() {
        if (!open.isEmpty() && !events.isEmpty() && events.getLast().writes) events.getLast().isSettled = false;
    }

    /** Lowers a builtin, or statements within an expression, which like a call are indeterminately sequenced with the rest. */
    <T> T apart(Supplier<T> statements) {
        List<Event> outerEvents = events;
        List<Operands> outer = open;
        events = new ArrayList<>(0);
        open = new ArrayList<>(0);
        T result = statements.get();
        events = outerEvents;
        open = outer;
        return result;
    }

    /** Notes that a pointer into a place has been made. */
    void expose(Place place) {
        exposed.set(place.register());
    }

    /** Whether the place is part of a local object that no pointer has been made to so far. */
    boolean isPrivate(Place place) {
        return place.variable() != null || (code.isBegun(place.register()) && !exposed.get(place.register()));
    }

    /** Follows the checks of an access to a scalar, or of a copy of a whole object. */
    void access(Place place, Type type, boolean writes, Location location) {
        if (open.isEmpty() || !code.isReachable()) return;
        Event event = new Event(place, type, writes, location, code.currentBlock());
        for (Operands operands : open) {
            for (int i = operands.start; i < Math.min(operands.end, events.size()); i++) {
                Event earlier = events.get(i);
                boolean conflicts =
                        operands.onlyUnsettledWrites ? earlier.writes && !earlier.isSettled : earlier.writes || writes;
                if (conflicts) compare(earlier, event);
            }
        }
        // In C++ only a postfix operator leaves its change for later.
        event.isSettled = !unit.isC(location);
        events.add(event);
    }

    private void compare(Event earlier, Event later) {
        Place first = partFor(earlier, later);
        Place second = partFor(later, earlier);
        if (first.variable() != null || second.variable() != null) {
            if (first.variable() != second.variable()) return;
            Runnable fail = () -> code.fail(conflict("'" + first.variable() + "'", earlier, later), later.location);
            if (earlier.fork == null) fail.run();
            else code.when(ifMade(earlier, RegisterKind.INTEGER, () -> code.integer(1)), fail);
            return;
        }
        boolean differInType = first == earlier.place && second == later.place && differ(earlier.type, later.type);
        boolean isBitField = ByteAccesses.handles(first) || ByteAccesses.handles(second);
        boolean differInMember =
                first.field() != second.field() && (isBitField || (isOfStruct(first) && isOfStruct(second)));
        boolean areDistinct = first.register() == second.register()
                ? first.offset() != second.offset()
                : isPrivate(first) || isPrivate(second);
        if (differInType || differInMember || areDistinct) return;
        int address = pointerTo(second);
        Intrinsic fail = (machine, site) -> {
            long id = machine.words[0];
            int at = (int) machine.words[1];
            String name = machine.isProgram()
                    ? machine.programMemory().faults.name(id, at)
                    : machine.faults.name(id, at, null);
            throw conflict(name, earlier, later).at(site);
        };
        int isSame = code.compute(
                new Operation.ComparePointers(Relation.EQUAL),
                RegisterKind.INTEGER,
                later.location,
                earlier.fork == null ? pointerTo(first) : ifMade(earlier, RegisterKind.POINTER, () -> pointerTo(first)),
                address);
        code.when(isSame, () -> {
            code.invoke(fail, null, later.location, address);
            code.fail(Problem.UNREACHABLE.with(), later.location);
        });
    }

    /** A copy of a structure also accesses the member that another access names. */
    private Place partFor(Event event, Event other) {
        return other.place.field() instanceof Field member && member.parent().type() == event.type.unqualified()
                ? frame.accesses.field(event.place, member)
                : event.place;
    }

    private boolean differ(Type first, Type second) {
        return (isProgram() && !Shapes.isAggregate(first) && !Shapes.isAggregate(second))
                ? ProgramShapes.cellType(first) != ProgramShapes.cellType(second)
                : first.unqualified() != second.unqualified();
    }

    /** A register that has the value if a conditional access has been made, and is otherwise zero or null. */
    private int ifMade(Event event, RegisterKind kind, IntSupplier value) {
        int result = code.body.newRegister(kind);
        code.appendTo(requireNonNull(event.fork), () -> code.move(result, code.zero(kind)));
        code.appendTo(requireNonNull(event.block), () -> code.move(result, value.getAsInt()));
        return result;
    }

    private static boolean isOfStruct(Place place) {
        return place.field() != null && !place.has(Place.Trait.IN_UNION);
    }

    private int pointerTo(Place place) {
        return code.pure(
                new Operation.Subobject(place.offset(), place.view(), 1), RegisterKind.POINTER, place.register());
    }

    private static Failure conflict(String object, Event earlier, Event later) {
        String what = earlier.writes && later.writes ? "changed twice" : "changed and also read";
        return Problem.UNSEQUENCED
                .with(object, what)
                .note(earlier.location, "the other " + (earlier.writes ? "change" : "read") + " is here");
    }
}
