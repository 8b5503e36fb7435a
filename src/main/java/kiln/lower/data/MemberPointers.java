package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Intrinsic;
import kiln.lower.Unit;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.value.Constant;
import org.jspecify.annotations.Nullable;

/** Numbers the values of pointers to members, from 1, and applies them. */
public final class MemberPointers {
    /** The shapes are null until the pointer is first applied, and {@code field} stays so for a function. */
    private record Entry(
            Constant.MemberPointer constant, @Nullable Shape owner, Shape.@Nullable Member field) {}

    private final Unit unit;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Entity, Map<Long, Integer>> numbers = new HashMap<>();

    public MemberPointers(Unit unit) {
        this.unit = unit;
    }

    long number(Constant.MemberPointer pointer) {
        Map<Long, Integer> known = numbers.get(pointer.member());
        if (known == null) {
            known = new HashMap<>();
            numbers.put(pointer.member(), known);
        }
        Integer number = known.get(pointer.adjustment());
        if (number != null) return number;
        entries.add(new Entry(pointer, null, null));
        known.put(pointer.adjustment(), entries.size());
        return entries.size();
    }

    public Constant.MemberPointer constant(long number) {
        return entries.get((int) number - 1).constant();
    }

    /** The entry with its shapes, which are found late because the class may be incomplete when a pointer is made. */
    private Entry applied(long number, int site) {
        if (number == 0) throw Problem.NULL_MEMBER_POINTER.at(site);
        Entry entry = entries.get((int) number - 1);
        if (entry.owner() != null) return entry;
        Entity member = entry.constant().member();
        Shape owner = unit.shapes.of(((ClassEntity) requireNonNull(member.owner())).type());
        entry = new Entry(entry.constant(), owner, member instanceof Field field ? unit.shapes.member(field) : null);
        entries.set((int) number - 1, entry);
        return entry;
    }

    /** [expr.eq] {@code (member pointer) -> number}, which is the same for all members of one union. */
    public Intrinsic representative() {
        return (Intrinsic.Pure) (machine, _) -> {
            if (machine.words[0] == 0) return;
            Constant.MemberPointer pointer = constant(machine.words[0]);
            if (pointer.member() instanceof Field field && field.parent().isUnion())
                machine.words[0] = number(
                        new Constant.MemberPointer(field.parent().fields().getFirst(), pointer.adjustment()));
        };
    }

    /** [conv.mem] {@code (member pointer) -> member pointer}. */
    public Intrinsic adjust(int distance) {
        return (Intrinsic.Pure) (machine, _) -> {
            if (machine.words[0] == 0) return;
            Constant.MemberPointer old = constant(machine.words[0]);
            machine.words[0] = number(new Constant.MemberPointer(old.member(), old.adjustment() + distance));
        };
    }

    /** [expr.mptr.oper] {@code (object, member pointer) -> pointer} to the data member, or to the function's object. */
    public Intrinsic.Reading apply(Shape objectShape) {
        return (machine, site) -> {
            long[] words = machine.words;
            Entry entry = applied(words[Pointers.WORDS], site);
            int adjustment = (int) entry.constant().adjustment();
            Pointer object = Pointer.read(words, 0);
            Shape owner = requireNonNull(entry.owner());
            if (owner != objectShape || adjustment != 0) {
                int address = object.address() + adjustment;
                object = Pointer.of(object.id(), address, machine.locate(object.id(), address, owner, site));
            }
            (entry.field() == null ? object : object.member(entry.field())).write(words, 0);
        };
    }

    /** {@code (adjusted object, member pointer) -> function number}. */
    public Intrinsic.Reading target() {
        return (machine, site) -> {
            Function function =
                    (Function) constant(machine.words[Pointers.WORDS]).member();
            if (function.is(Function.Trait.VIRTUAL)) {
                long table = unit.virtualTables
                        .read(Pointer.read(machine.words, 0), site)
                        .number();
                machine.words[0] = unit.program.virtualTarget(
                        table, unit.virtualTables.selector(function, VirtualTables.Release.NONE));
            } else {
                machine.words[0] = unit.functions.of(function).number();
            }
        };
    }
}
