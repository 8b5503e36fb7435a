package kiln.lower.data;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Shape;
import kiln.machine.Subobjects;
import kiln.model.entity.Field;
import kiln.model.type.Type;

/** [dcl.type.cv] Finds the volatile objects that a cast exposes to access through a non-volatile glvalue. */
public final class Volatiles {
    private final Set<Origin> origins = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<Shape> guarded = new HashSet<>();

    /** Notes the type that an origin's objects are defined with, and gives the origin. */
    public Origin define(Origin origin, Type type) {
        if (type.innermostElement().isVolatile()) origins.add(origin);
        return origin;
    }

    public static boolean isCastAway(Type from, Type to) {
        return from.innermostElement().isVolatile() && !to.innermostElement().isVolatile();
    }

    /** {@code (pointer)}: hides the array or object that it points into, if that is defined as volatile. */
    public Intrinsic guard(Shape shape) {
        guarded.add(shape);
        return (machine, _) -> {
            Pointer pointer = Pointer.read(machine.words, 0);
            long id = pointer.id();
            if (!machine.blocks.isLive(id)
                    || machine.blocks.origin(id).isReused()
                    || !isVolatile(machine, pointer, shape)) return;
            for (int at = pointer.low(); at < pointer.high(); at += shape.size()) {
                if (!machine.isProgram()) machine.hidden.hideVolatile(id, at, shape);
                // A program's pointer may have the bounds of a larger object.
                else if (!isVolatile(machine, pointer.subobject(at - pointer.address(), 0, shape.size()), shape)
                        || !machine.programMemory().cells.guard(at, shape.dataSize())) return;
            }
        };
    }

    /** Whether an object of the type may have been hidden, so that its destructor must reveal it. */
    public boolean mayHide(Type type, Shape shape) {
        return type.innermostElement().isVolatile() || guarded.contains(shape);
    }

    private boolean isVolatile(Machine machine, Pointer pointer, Shape shape) {
        List<Subobjects.Step> path = machine.subobjects.path(pointer.id(), pointer.low(), shape);
        if (path == null) return false;
        if (origins.contains(machine.blocks.origin(pointer.id()))) return true;
        for (Subobjects.Step step : path) {
            if (!(step.container() instanceof Shape.Composite composite)) continue;
            Object name = composite.members().get(step.index()).entity();
            for (Field field : ((Type) composite.type()).asClass().fields()) {
                if (field.name().equals(name) && field.type().innermostElement().isVolatile()) return true;
            }
        }
        return false;
    }
}
