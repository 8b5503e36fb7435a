package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.lower.data.VirtualTables;
import kiln.machine.Scalar;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.type.BuiltinType;
import kiln.source.Location;

/** [class.cdtor] Points the object of a constructor or destructor at its virtual tables. */
final class DynamicTypes extends Part {
    DynamicTypes(Frame frame) {
        super(frame);
    }

    /** While the body runs, the object's dynamic type is the function's class. */
    void set(Location location) {
        for (VirtualTables.Table table : tables()) store(table, location);
    }

    /** While a base's constructor or destructor runs, the bases that came before it have no dynamic type. */
    void sealBefore(ClassEntity base, Function running) {
        if (unit.isLibrary(running.location()) || unit.isLibrary(owner().location())) return;
        for (ClassEntity.Base earlier : owner().bases()) {
            if (earlier.entity() == base || !isPlainBase(base)) return;
            if (earlier.isVirtual() || !earlier.entity().isDynamic()) continue;
            int start = shapes.base(owner(), earlier.entity()).offset();
            for (VirtualTables.Table table : tables()) {
                int within = table.offset() - start;
                if (within >= 0 && within < shapes.asBase(earlier.entity()).dataSize())
                    store(unit.virtualTables.sealed(table), running.location());
            }
        }
    }

    private boolean isPlainBase(ClassEntity base) {
        return owner().bases().stream().anyMatch(direct -> direct.entity() == base && !direct.isVirtual());
    }

    private ClassEntity owner() {
        return requireNonNull(frame.function).parent();
    }

    private List<VirtualTables.Table> tables() {
        return owner().isDynamic() ? unit.virtualTables.of(owner(), frame.virtualBases.placement) : List.of();
    }

    private void store(VirtualTables.Table table, Location location) {
        Place pointer = Place.trusted(frame.self).step(table.offset(), Scalar.U64.size());
        frame.accesses.initialise(pointer, BuiltinType.SIZE, code.integer(table.number()), location);
    }
}
