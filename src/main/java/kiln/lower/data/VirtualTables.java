package kiln.lower.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.ir.Intrinsic;
import kiln.lower.Unit;
import kiln.lower.body.Thunks;
import kiln.machine.Faults;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.machine.program.CellAccess;
import kiln.machine.program.CellType;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.type.Type;
import kiln.model.value.Referent;
import org.jspecify.annotations.Nullable;

/** [class.virtual] The tables that record dynamic types, and the final overriders that they lead to. */
public final class VirtualTables {
    /** The table for the subobjects that lie at {@code offset} within the {@code whole}. */
    public record Table(int number, ClassPart whole, int offset, boolean isSealed) {
        ClassEntity complete() {
            return whole.entity;
        }
    }

    /** [expr.delete] What a virtual destructor does with the storage, which only the most derived class can find. */
    public enum Release {
        NONE,
        /** By the class's own deallocation function, if it has one. */
        USUAL,
        GLOBAL
    }

    private record Selector(Function function, Release release) {}

    private static final CellAccess TABLE_POINTER = CellAccess.unchecked(CellType.LONG);

    private final Unit unit;
    private final List<Table> tables = new ArrayList<>();
    private final Map<Object, List<Table>> byClass = new HashMap<>();
    private final Map<Integer, Table> sealed = new HashMap<>();
    private final List<Selector> selectors = new ArrayList<>();
    private final Map<Function, Integer> firstSelectors = new HashMap<>();

    public VirtualTables(Unit unit) {
        this.unit = unit;
    }

    /** One table for each virtual table pointer in a dynamic class. */
    List<Table> of(ClassEntity entity) {
        return of(entity, null);
    }

    /** [class.cdtor] Likewise while it is constructed or destroyed as a base, if it has a placement. */
    public List<Table> of(ClassEntity entity, ClassPart.@Nullable Placement placement) {
        Object key = placement == null ? entity : List.of(entity, placement);
        List<Table> result = byClass.get(key);
        if (result != null) return result;
        result = new ArrayList<>();
        ClassPart whole =
                ClassPart.of(unit, entity, placement == null ? new ClassPart.Placement(entity, 0) : placement);
        Set<Integer> offsets = new HashSet<>();
        for (ClassPart part : whole.all) {
            if (part.entity.isDynamic() && offsets.add(part.offset)) result.add(newTable(whole, part.offset, false));
        }
        byClass.put(key, result);
        return result;
    }

    /** [class.cdtor] A table that still leads to the virtual bases, but to no function or type. */
    public Table sealed(Table table) {
        return sealed.computeIfAbsent(table.number(), _ -> newTable(table.whole(), table.offset(), true));
    }

    private Table newTable(ClassPart whole, int offset, boolean isSealed) {
        Table table = new Table(tables.size() + 1, whole, offset, isSealed);
        tables.add(table);
        unit.program.newTable(selector -> resolve(table, selectors.get(selector)));
        return table;
    }

    public int selector(Function function, Release release) {
        Integer first = firstSelectors.get(function);
        if (first == null) {
            first = selectors.size();
            firstSelectors.put(function, first);
            for (Release each : Release.values()) selectors.add(new Selector(function, each));
        }
        return first + List.of(Release.values()).indexOf(release);
    }

    private Table readDynamicType(Pointer object, int site) {
        Table table = read(object, site);
        if (table.isSealed()) throw Problem.SIBLING_BASE.at(site, table.complete());
        return table;
    }

    /** The table that a polymorphic object points to. */
    Table read(Pointer object, int site) {
        Machine machine = unit.machine;
        machine.checkAccess(object.id(), object.address(), object.high(), site);
        if (machine.isProgram())
            machine.programMemory().scalars.checkLoad(object.id(), object.address(), TABLE_POINTER, site);
        else machine.checkRead(object.id(), object.address(), site);
        return tables.get(unit.program.checkTable(machine.memory.read64(object.address()), site) - 1);
    }

    private kiln.ir.Function resolve(Table table, Selector selector) {
        Function named = selector.function();
        if (table.isSealed())
            return unit.functions.generated(
                    () -> Thunks.failing(unit, named, Problem.SIBLING_BASE.with(table.complete())));
        if (named.isDestructor()) {
            return unit.functions.generatedTwice(
                    unwinds -> Thunks.destructor(unit, table.complete(), table.offset(), selector.release(), unwinds));
        }
        ClassPart object = table.whole().find(unit.definitions.resolve(named.parent()), table.offset());
        ClassPart owner = null;
        Function overrider = null;
        for (ClassPart part : table.whole().all) {
            Function candidate = object != null && part.reaches(object, false) ? overriderIn(part.entity, named) : null;
            if (candidate == null || (owner != null && !part.reaches(owner, false))) continue;
            owner = part;
            overrider = candidate;
        }
        if (owner == null || overrider == null)
            return unit.functions.generated(
                    () -> Thunks.failing(unit, named, Problem.REPLACED.with(named.parent(), table.complete())));
        return owner == object && !overrider.is(Function.Trait.PURE)
                ? unit.functions.of(overrider)
                : thunk(named, overrider, table.offset() - owner.offset);
    }

    private kiln.ir.Function thunk(Function named, Function overrider, int offset) {
        return unit.functions.generatedTwice(unwinds -> Thunks.overrider(unit, named, overrider, offset, unwinds));
    }

    private @Nullable Function overriderIn(ClassEntity entity, Function named) {
        for (Function candidate : entity.virtualFunctions()) {
            if (!candidate.name().equals(named.name())) continue;
            if (isSame(candidate, named)) return candidate;
            for (Function overridden : candidate.overridden()) {
                if (isSame(overridden, named)) return candidate;
            }
        }
        return null;
    }

    private boolean isSame(Function first, Function second) {
        return first == second || unit.definitions.resolve(first) == unit.definitions.resolve(second);
    }

    /** {@code (object)}: makes the most derived object writable for its destructor. */
    public Intrinsic unprotect() {
        return (machine, site) -> {
            Pointer object = Pointer.read(machine.words, 0);
            Table table = read(object, site);
            if (machine.lifetimes.isFrozen(object.id())) return;
            machine.lifetimes.unprotect(
                    object.address() - table.offset(),
                    unit.shapes.of(table.complete().type()));
        };
    }

    /** [expr.typeid] {@code (object) -> pointer} to its {@code std::type_info}. */
    public Intrinsic typeid(Type information) {
        return (machine, site) -> {
            Type dynamic = readDynamicType(Pointer.read(machine.words, 0), site)
                    .complete()
                    .type();
            unit.statics
                    .pointer(new Referent.TypeInformation(dynamic, information))
                    .write(machine.words, 0);
        };
    }

    /** [expr.dynamic.cast] {@code (object) -> pointer} to a class, or to the most derived object if that is null. */
    public Intrinsic dynamicCast(ClassEntity from, @Nullable ClassEntity to, boolean mustSucceed) {
        ClassEntity given = unit.definitions.resolve(from);
        ClassEntity wanted = to == null ? null : unit.definitions.resolve(to);
        return (machine, site) -> {
            Pointer object = Pointer.read(machine.words, 0);
            Table table = readDynamicType(object, site);
            ClassPart source = table.whole().find(given, table.offset());
            if (source == null) throw Problem.REPLACED.at(site, from, table.complete());
            ClassPart target = wanted == null ? table.whole() : castTarget(table.whole(), source, wanted);
            if (target == null && mustSucceed)
                throw Problem.BAD_DYNAMIC_CAST.at(site, table.complete(), requireNonNull(to));
            (target == null ? Pointer.NULL : pointerTo(target, object, table, site)).write(machine.words, 0);
        };
    }

    private static @Nullable ClassPart castTarget(ClassPart whole, ClassPart source, ClassEntity wanted) {
        ClassPart derived = null;
        int count = 0;
        for (ClassPart part : whole.all) {
            if (part.entity != wanted || !part.reaches(source, false)) continue;
            derived = part;
            count++;
        }
        if (count == 1 && requireNonNull(derived).reaches(source, true)) return derived;
        return whole.reaches(source, true) ? whole.publicBase(wanted) : null;
    }

    private Pointer pointerTo(ClassPart part, Pointer object, Table table, int site) {
        int address = object.address() - table.offset() + part.offset;
        return Pointer.of(
                object.id(),
                address,
                unit.machine.locate(object.id(), address, unit.shapes.of(part.entity.type()), site));
    }

    /** {@code (object) -> pointer} to one of its virtual bases. */
    public Intrinsic.Reading virtualBase(ClassEntity base) {
        ClassEntity wanted = unit.definitions.resolve(base);
        return (machine, site) -> {
            Pointer object = Pointer.read(machine.words, 0);
            Table table = read(object, site);
            ClassPart part = table.whole().virtualBase(wanted);
            if (part == null) throw Problem.REPLACED.at(site, base, table.complete());
            pointerTo(part, object, table, site).write(machine.words, 0);
        };
    }

    /** [expr.static.cast] {@code (object)}: checks that a program's object is the base that lies at an offset in a derived class. */
    public Intrinsic.Reading checkDowncast(ClassEntity base, ClassEntity derived, int offset) {
        ClassEntity wanted = unit.definitions.resolve(derived);
        Shape shape = unit.shapes.of(derived.type());
        return (machine, site) -> {
            Pointer object = Pointer.read(machine.words, 0);
            machine.checkObject(object.id(), object.address(), object.high(), site);
            Origin origin = machine.blocks.origin(object.id());
            if (base.isDynamic()) {
                Table table = read(object, site);
                if (table.whole().find(wanted, table.offset() - offset) != null) return;
                throw Faults.created(Problem.BAD_DYNAMIC_CAST.with(table.complete(), derived), origin)
                        .at(site);
            }
            if (origin.keepsItsType())
                machine.locateSubobject(
                        machine.blocks.pointer(object.id()).id(), object.address() - offset, shape, site);
        };
    }

    /** [except.handle] The offset of an unambiguous public base in a complete object, or -1. */
    public int publicBaseOffset(ClassEntity derived, ClassEntity base) {
        ClassPart part = ClassPart.of(unit, derived, new ClassPart.Placement(derived, 0))
                .publicBase(unit.definitions.resolve(base));
        return part == null ? -1 : part.offset;
    }
}
