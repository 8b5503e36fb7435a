package kiln.debug;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import kiln.lower.Mark;
import kiln.lower.Unit;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Run;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.Peek;
import kiln.model.type.Type;
import kiln.present.Presenter;
import kiln.present.Value;
import kiln.travel.Call;
import kiln.travel.MemoryWatch;
import kiln.travel.RegisterWatch;
import kiln.travel.Timeline;
import kiln.travel.Watch;
import org.jspecify.annotations.Nullable;

/** Watches the object that an expression named when the watchpoint was set. */
public final class Watchpoint extends Breakpoint {
    private final String text;
    private final Supplier<@Nullable Value> value;
    private final @Nullable Unit unit;
    private Set<Long> storage = Set.of();
    Watch watch;

    private Watchpoint(int number, String text, Watch watch, Supplier<@Nullable Value> value, @Nullable Unit unit) {
        super(number);
        this.text = text;
        this.watch = watch;
        this.value = value;
        this.unit = unit;
    }

    static Watchpoint onRegister(int number, String text, Call call, Mark.Binding binding, Timeline timeline) {
        var watch = new RegisterWatch(call, binding);
        return new Watchpoint(
                number,
                text,
                watch,
                () -> watch.value(timeline.stack()) instanceof long[] words ? Inspector.valueOf(binding, words) : null,
                null);
    }

    static Watchpoint onObject(int number, String text, Value.Stored object, Unit unit) {
        Pointer start = object.pointer();
        if (start.isNull() || start.address() + unit.shapes.of(object.type()).size() > start.high())
            throw new Refusal("'" + text + "' is not an object");
        return new Watchpoint(number, text, watchOf(object, Set.of(), unit), () -> object, unit);
    }

    boolean isContainer() {
        return value.get() instanceof Value.Stored(Type type, var _)
                && type.isClass()
                && type.asClass().isInStd();
    }

    /** What to watch from now on. A library container is watched together with the storage that it has at the time. */
    Watch refresh() {
        if (unit == null || !isContainer() || !(value.get() instanceof Value.Stored object)) return watch;
        Set<Long> owned = unit.machine.blocks.isInUse(object.pointer().id())
                ? ownedBlocks(object.pointer(), unit.shapes.of(object.type()), unit.machine)
                : Set.of();
        if (!owned.equals(storage)) watch = watchOf(object, owned, unit);
        storage = owned;
        return watch;
    }

    private static Watch watchOf(Value.Stored object, Set<Long> blocks, Unit unit) {
        Machine machine = unit.machine;
        Shape shape = unit.shapes.of(object.type());
        List<Pointer> extents = new ArrayList<>(List.of(object.pointer().subobject(0, 0, shape.size())));
        Set<Scalar> scalars = EnumSet.noneOf(Scalar.class);
        addScalars(shape, scalars);
        for (long id : blocks) {
            extents.add(machine.blocks.pointer(id));
            addScalars(machine.blocks.origin(id).shape(), scalars);
        }
        return new MemoryWatch(machine, extents, scalars::contains);
    }

    private static Set<Long> ownedBlocks(Pointer object, Shape shape, Machine machine) {
        Set<Long> ids = new HashSet<>();
        for (Run run : shape.runs()) {
            int address = object.address() + run.offset();
            if (!(run.leaf() instanceof Shape.Cell cell) || cell.scalar() != Scalar.POINTER) continue;
            if (machine.isProgram() && Peek.pointer(machine, address) instanceof Pointer held) ids.add(held.id());
            else if (machine.memory.isReadable(object.id(), address)) ids.add(machine.memory.readId(address));
        }
        ids.removeIf(id -> !machine.blocks.isLive(id)
                || !machine.blocks.origin(id).storage().isDynamic());
        return ids;
    }

    private static void addScalars(Shape shape, Set<Scalar> scalars) {
        switch (shape) {
            case Shape.Cell cell -> scalars.add(cell.scalar());
            case Shape.Array array -> addScalars(array.element(), scalars);
            case Shape.Composite composite ->
                composite.members().forEach(member -> addScalars(member.shape(), scalars));
        }
    }

    String currentText(Presenter presenter) {
        return value.get() instanceof Value current ? presenter.text(current) : "<out of scope>";
    }

    @Override
    public String description() {
        return text;
    }
}
