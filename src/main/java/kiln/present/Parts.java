package kiln.present;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import kiln.lower.Unit;
import kiln.lower.data.Shapes;
import kiln.machine.Blocks;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.Subobjects;
import kiln.machine.Unions;
import kiln.machine.program.Addresses;
import kiln.machine.program.Peek;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.source.SourceText;
import org.jspecify.annotations.Nullable;

/** Takes objects in the machine's memory apart, whatever state they are in, and never faults. */
final class Parts {
    /** A member, or with no name a base or an anonymous union. */
    record Part(String name, Value.Stored object) {}

    private final Unit unit;
    private final Machine machine;

    Parts(Unit unit) {
        this.unit = unit;
        machine = unit.machine;
    }

    static Pointer pointer(Value.Held held) {
        return Pointer.of(held.first(), (int) held.second(), held.third());
    }

    static boolean exists(Blocks blocks, long id) {
        return blocks.isInUse(id) || blocks.isDormant(id);
    }

    /** Why a pointer leads to no storage that can be read; null if it does. A dormant constant is loaded. */
    @Nullable
    String absence(Value.Stored object) {
        Pointer pointer = object.pointer();
        if (pointer.isNull()) return "null";
        if (Addresses.isWild(pointer.id())) return "no object";
        if (!exists(machine.blocks, pointer.id())) return "dead";
        // A base's bounds leave out its virtual bases.
        int needed = object.type().isClass() && object.type().asClass().hasVirtualBases() ? 1 : sizeOf(object.type());
        if (pointer.address() < pointer.low() || (long) pointer.address() + needed > pointer.high())
            return "past the end";
        try {
            if (machine.blocks.isDormant(pointer.id()))
                machine.recoverAccess(pointer.id(), pointer.address(), pointer.high(), 0);
            return null;
        } catch (Fault _) {
            return "not a constant";
        }
    }

    int sizeOf(Type type) {
        return type.isVoid() ? 0 : unit.shapes.of(type).size();
    }

    /** The value of a scalar; null if it has none. */
    Value.@Nullable Held load(Value value) {
        if (!(value instanceof Value.Stored object)) return value instanceof Value.Held held ? held : null;
        Memory memory = machine.memory;
        int address = object.pointer().address();
        Type type = object.type();
        if (Shapes.isAggregate(type) || absence(object) != null) return null;
        if (machine.isProgram()) return peek(type, address);
        if (!memory.isReadable(object.pointer().id(), address)) return null;
        return switch (Shapes.scalar(type)) {
            case POINTER ->
                new Value.Held(type, memory.readId(address), memory.read64(address), memory.readBounds(address));
            case WIDE -> new Value.Held(type, memory.read64(address), memory.read64(address + Long.BYTES), 0);
            case Scalar number -> new Value.Held(type, memory.readNumber(number, address), 0, 0);
        };
    }

    private Value.@Nullable Held peek(Type type, int address) {
        Scalar scalar = Shapes.scalar(type);
        if (scalar == Scalar.POINTER)
            return Peek.pointer(machine, address) instanceof Pointer pointer
                    ? new Value.Held(type, pointer.id(), pointer.address(), pointer.bounds())
                    : null;
        OptionalLong low = Peek.bits(machine, address, 0, Math.min(scalar.size() * Byte.SIZE, Long.SIZE));
        long high = scalar == Scalar.WIDE
                ? Peek.bits(machine, address + Long.BYTES, 0, Long.SIZE).orElse(0)
                : 0;
        return low.isPresent() ? new Value.Held(type, scalar.wrap(low.getAsLong()), high, 0) : null;
    }

    /** A named part of an object. In a program, a bit-field shares its bytes. */
    Value member(Value.Stored object, Part part) {
        ClassEntity entity = object.type().asClass();
        for (Field field : machine.isProgram() ? entity.fields() : List.<Field>of()) {
            if (!field.isBitField() || !field.name().equals(part.name())) continue;
            int width = Math.min(field.bitWidth(), Long.SIZE);
            int first = (int) (entity.layout().bitOffsetOf(field) % Byte.SIZE);
            OptionalLong bits = Peek.bits(machine, part.object().pointer().address(), first, width);
            if (bits.isEmpty()) return new Value.Missing(field.type(), "uninitialised");
            long value =
                    field.type().fundamental().isSigned() ? bits.getAsLong() << -width >> -width : bits.getAsLong();
            return new Value.Held(field.type(), value, value >> -1, 0);
        }
        return part.object();
    }

    /** An object at a distance from a pointer, which may lie anywhere in the pointer's block. */
    Value.Stored within(Pointer start, int offset, Type type) {
        Pointer block = exists(machine.blocks, start.id()) ? machine.blocks.pointer(start.id()) : start;
        return new Value.Stored(type, new Pointer(start.id(), start.address() + offset, block.low(), block.high()));
    }

    /** The pointer that is stored there; null if none is. */
    @Nullable
    Pointer pointerAt(Pointer start, int offset) {
        return load(within(start, offset, BuiltinType.VOID.pointer())) instanceof Value.Held held
                ? pointer(held)
                : null;
    }

    /** Why a scalar in live storage has no value. */
    String state(Value.Stored scalar) {
        Pointer pointer = scalar.pointer();
        if (machine.isProgram())
            return Peek.read(machine, pointer.address(), 0) == Peek.DESTROYED ? "dead" : "uninitialised";
        return switch (machine.faults
                .unreadable(pointer.id(), pointer.address(), 0)
                .failure()
                .problem()) {
            case UNINITIALISED -> "uninitialised";
            case ENDED -> "dead";
            case NOT_STARTED -> "not constructed";
            case INACTIVE_MEMBER -> "inactive";
            default -> "not readable";
        };
    }

    /** The bases and members of an object; of a constant's union, only the active member. */
    List<Part> of(Value.Stored object) {
        if (!(unit.shapes.of(object.type()) instanceof Shape.Composite shape)) return List.of();
        Pointer pointer = object.pointer();
        List<Shape.Member> members = shape.members();
        if (shape instanceof Shape.Union union && !machine.isProgram()) {
            int active = machine.unions.activeMember(pointer.id(), pointer.address(), union);
            members = active == Unions.NO_MEMBER ? List.of() : List.of(members.get(active));
        }
        List<Part> parts = new ArrayList<>();
        for (Shape.Member member : members) {
            String name = member.entity().toString();
            // The pointer to the virtual table has a name that no member can have.
            if (!name.startsWith("<")
                    && pointer.address() + member.offset() + member.shape().size() <= pointer.high())
                parts.add(new Part(name, new Value.Stored((Type) member.shape().type(), pointer.member(member))));
        }
        return parts;
    }

    /** The first member with a name, at any depth. */
    Value.@Nullable Stored find(Value.Stored object, String name) {
        for (Part part : of(object)) {
            Value.Stored found = part.name().equals(name) ? part.object() : find(part.object(), name);
            if (found != null) return found;
        }
        return null;
    }

    /** The object that a polymorphic one is a base of, or else itself. */
    Value.Stored mostDerived(Value.Stored object) {
        if (!object.type().asClass().is(ClassEntity.Trait.POLYMORPHIC)) return object;
        Pointer pointer = object.pointer();
        List<Subobjects.Step> path =
                machine.subobjects.path(pointer.id(), pointer.address(), unit.shapes.of(object.type()));
        Value.Stored whole = object;
        for (Subobjects.Step step : path == null ? List.<Subobjects.Step>of() : path.reversed()) {
            if (!(step.container() instanceof Shape.Struct derived)
                    || !derived.members().get(step.index()).entity().toString().isEmpty()) break;
            int start = step.address();
            whole = new Value.Stored(
                    (Type) derived.type(), new Pointer(step.id(), start, start, start + derived.size()));
        }
        return whole;
    }

    /** The elements of an array, a complex number or a vector. */
    List<Value> elements(Value.Stored array) {
        var shape = (Shape.Array) unit.shapes.of(array.type());
        return counted(new Value.Stored((Type) shape.element().type(), array.pointer()), shape.length());
    }

    /** The elements from one to the end of its array. */
    List<Value> rest(Value.Stored first) {
        Pointer pointer = first.pointer();
        return counted(first, (pointer.high() - pointer.address()) / Math.max(sizeOf(first.type()), 1));
    }

    List<Value> counted(Value.Stored first, int count) {
        int stride = sizeOf(first.type());
        Pointer start = first.pointer();
        return listOf(count, index -> new Value.Stored(first.type(), start.at(start.address() + index * stride)));
    }

    static List<Value> listOf(int count, IntFunction<Value> element) {
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                return element.apply(index);
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    /** The index of the null character that ends some text, or -1. */
    int terminator(List<Value> units) {
        for (int i = 0; i < units.size() && isCharacter(units.get(i).type()); i++) {
            if (!(load(units.get(i)) instanceof Value.Held held)) break;
            if (held.first() == 0) return i;
        }
        return -1;
    }

    /** The text that some code units encode; null if they are not characters, or are not all set. */
    @Nullable
    String text(List<Value> units) {
        if (units.isEmpty()) return "";
        Type type = units.getFirst().type();
        if (!isCharacter(type)) return null;
        boolean isWide = type.fundamental().size() > 1;
        var wide = new StringBuilder();
        var bytes = new byte[isWide ? 0 : units.size()];
        for (int i = 0; i < units.size(); i++) {
            if (!(load(units.get(i)) instanceof Value.Held held)) return null;
            if (!isWide) bytes[i] = (byte) held.first();
            else if (Character.isValidCodePoint((int) held.first())) wide.appendCodePoint((int) held.first());
            else return null;
        }
        return isWide ? wide.toString() : SourceText.decode(bytes, 0, bytes.length);
    }

    static boolean isCharacter(Type type) {
        return type.unqualified() instanceof BuiltinType builtin
                && switch (builtin.kind()) {
                    case CHAR, CHAR_WITHOUT_SIGN, CHAR8, CHAR16, CHAR32, WCHAR -> true;
                    default -> false;
                };
    }
}
