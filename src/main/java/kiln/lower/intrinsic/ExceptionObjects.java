package kiln.lower.intrinsic;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Intrinsic;
import kiln.lower.Unit;
import kiln.machine.ExceptionState;
import kiln.machine.ExceptionState.Thrown;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Namespace;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.ClassKey;
import org.jspecify.annotations.Nullable;

/** [except.throw] The live exception objects, and the intrinsics through which code throws, catches and releases them. */
public final class ExceptionObjects {
    /** The handlers of one try-block, by their parameters' types; null stands for an ellipsis. */
    public final class Handlers implements ExceptionState.Attempt {
        private final List<@Nullable Type> types;
        private final boolean isOutermost;

        public Handlers(List<@Nullable Type> types, boolean isOutermost) {
            this.types = types;
            this.isOutermost = isOutermost;
        }

        /** The index of the first that matches, or their number. */
        public int choose(Thrown exception) {
            ExceptionType thrown = typeOf(exception);
            int index = 0;
            for (Type type : types) {
                if (type == null || thrown.match(type) != ExceptionType.NO_MATCH) break;
                index++;
            }
            return index;
        }

        @Override
        public boolean catches(Thrown exception) {
            return choose(exception) < types.size();
        }

        @Override
        public boolean stops(Thrown exception) {
            return isOutermost;
        }
    }

    /** C++14 [except.spec] Lets only the listed types pass. */
    public record Specification(Handlers listed, Location function) implements ExceptionState.Attempt {
        @Override
        public boolean catches(Thrown exception) {
            return false;
        }

        @Override
        public boolean stops(Thrown exception) {
            if (listed.catches(exception)) return false;
            exception.forbiddenBy = function;
            return true;
        }
    }

    private final Unit unit;
    private final Map<Object, ExceptionType> types = new HashMap<>();

    public ExceptionObjects(Unit unit) {
        this.unit = unit;
    }

    private ExceptionType typeOf(Thrown exception) {
        Object type = unit.machine.blocks.origin(exception.object.id()).shape().type();
        return types.computeIfAbsent(type, _ -> new ExceptionType(unit, (Type) type));
    }

    /** An empty class that no handler can name, called after the library function that should have thrown. */
    public Type unnamedType(String thrower) {
        var global = new Namespace("", null, false, Location.NONE);
        var entity =
                new ClassEntity(thrower.replace("__throw_", "std::"), global, ClassKey.STRUCT, false, Location.NONE);
        entity.setState(ClassEntity.State.COMPLETE);
        return entity.type();
    }

    boolean isRethrown(Pointer object) {
        return requireNonNull(unit.machine.exceptions.live.get(object.id())).timesThrown > 1;
    }

    private static Thrown argument(Machine machine) {
        return requireNonNull(machine.exceptions.live.get(machine.words[0]));
    }

    /** {@code (object)}: makes an exception of an object that has just been initialised. */
    public Intrinsic.Reading adopt() {
        return (machine, _) ->
                machine.exceptions.live.put(machine.words[0], new Thrown(Pointer.read(machine.words, 0)));
    }

    /** {@code (object) -> function number}: throws. It gives 0 if a handler will catch, and otherwise the reporter. */
    public Intrinsic.Reading raise(boolean canUnwind) {
        return (machine, site) -> {
            if (machine.words[0] == 0) throw Problem.NOTHING_TO_RETHROW.at(site);
            Thrown exception = argument(machine);
            exception.timesThrown++;
            boolean isCaught = canUnwind && machine.exceptions.raise(exception);
            machine.words[0] = isCaught ? 0 : typeOf(exception).reporter.number();
        };
    }

    /** {@code (object, change) -> function number}: counts references. It gives the destroyer if none is left, or else 0. */
    public Intrinsic.Reading count() {
        return (machine, _) -> {
            Thrown exception = argument(machine);
            exception.references += (int) machine.words[Pointers.WORDS];
            boolean ends = exception.references == 0;
            if (ends) machine.exceptions.live.remove(machine.words[0]);
            machine.words[0] = ends ? typeOf(exception).destroyer.number() : 0;
        };
    }

    /** {@code () -> value}: what a handler's parameter is bound to, or the converted pointer that it takes. */
    public Intrinsic.Reading caught(Type handler) {
        Type wanted = handler.nonReference();
        return (machine, _) -> {
            Thrown exception = machine.exceptions.inFlight();
            ExceptionType thrown = typeOf(exception);
            Pointer object = exception.object;
            if (!ExceptionType.converts(handler)) {
                base(object, thrown.type, wanted, thrown.match(handler)).write(machine.words, 0);
            } else if (thrown.type.isNullptr()) {
                Pointer.NULL.write(machine.words, 0);
            } else if (wanted.isPointer() && !wanted.pointee().isFunction()) {
                Pointer value = machine.memory.readPointer(object.address());
                base(value, thrown.type.pointee(), wanted.pointee(), thrown.match(handler))
                        .write(machine.words, 0);
            } else {
                machine.words[0] = machine.memory.read64(object.address());
            }
        };
    }

    private Pointer base(Pointer object, Type derived, Type base, int offset) {
        if (object.isNull() || !base.isClass() || base.unqualified() == derived.unqualified()) return object;
        return object.subobject(offset, 0, unit.shapes.of(base).size());
    }
}
