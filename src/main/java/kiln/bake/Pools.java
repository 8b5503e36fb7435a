package kiln.bake;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Allocation;
import kiln.model.value.Constant;
import kiln.model.value.Elements;
import kiln.numeric.SoftFloat;

/** The memory that one variable keeps, gathered into one array for each element type so that the compiler has few objects to read. */
final class Pools {
    /** {@code number} counts from 1. */
    record Pool(int number, Type element, List<Constant> elements) {
        ArrayType type() {
            return ArrayType.of(element, elements.size());
        }
    }

    private record Place(Pool pool, int first) {}

    private final Variable variable;
    private final Map<Type, Pool> pools = new LinkedHashMap<>();
    private final Map<Allocation, Place> places = new HashMap<>();
    private final Deque<Allocation> waiting = new ArrayDeque<>();

    Pools(Variable variable, Constant value) {
        this.variable = variable;
        findIn(value);
        for (Allocation next = waiting.poll(); next != null; next = waiting.poll())
            findIn(next.contents().value());
        // No array may be empty, and bytes that end with a zero can be written as a string.
        for (Pool pool : pools.values()) {
            if (pool.elements.isEmpty() || pool.element.isIntegral()) pool.elements.add(zero(pool.element));
        }
    }

    List<Pool> all() {
        return List.copyOf(pools.values());
    }

    Pool poolOf(Allocation allocation) {
        return requireNonNull(places.get(allocation)).pool;
    }

    /** The same pointer, with offsets from the start of its pool. One to a whole element may move through all of that. */
    Constant.Pointer translate(Constant.Pointer pointer, Allocation allocation, Type pointee) {
        Place place = requireNonNull(places.get(allocation));
        long size = Sizes.sizeOf(allocation.element());
        int stride = allocation.stride();
        if (pointee.unqualified() == allocation.element() && pointer.offset() % stride == 0) {
            long index = place.first + pointer.offset() / stride;
            return new Constant.Pointer(allocation, index * size, 0, place.pool.elements.size() * size);
        }
        Addresses.requireAbiOffsets(allocation.element());
        long start = place.first * size;
        return new Constant.Pointer(
                allocation, start + pointer.offset(), start + pointer.low(), start + pointer.high());
    }

    private void findIn(Constant value) {
        switch (value) {
            case Constant.Pointer pointer
            when pointer.object() instanceof Allocation target && target.owner() == variable -> add(target);
            case Constant.Aggregate(List<Constant> parts) -> parts.forEach(this::findIn);
            case Constant.Union union -> findIn(union.value());
            case Constant.Array(List<Constant> elements, Constant filler) -> {
                elements.forEach(this::findIn);
                findIn(filler);
            }
            default -> {}
        }
    }

    /** Spare capacity gets values too, since a constant cannot do without. */
    private void add(Allocation allocation) {
        if (places.containsKey(allocation)) return;
        Pool pool = pools.computeIfAbsent(
                allocation.element(), element -> new Pool(pools.size() + 1, element, new ArrayList<>()));
        places.put(allocation, new Place(pool, pool.elements.size()));
        waiting.add(allocation);
        var held = new Elements(
                allocation.contents().value(), allocation.contents().type());
        Constant spare = null;
        for (int index = 0; index < allocation.type().length(); index++) {
            Constant element = index < held.size() ? held.get(index) : new Constant.Indeterminate();
            if (element instanceof Constant.Indeterminate) {
                if (spare == null)
                    spare = pool.elements.isEmpty() || !pool.element.isClass()
                            ? zero(pool.element)
                            : pool.elements.getFirst();
                element = spare;
            }
            pool.elements.add(element);
        }
    }

    static Constant zero(Type type) {
        if (type instanceof ArrayType array) return new Constant.Array(List.of(), zero(array.element()));
        if (type.isIntegralOrEnum()) return Constant.ofInteger(BigInteger.ZERO, type);
        if (type.isFloating())
            return new Constant.Floating(new SoftFloat(type.fundamental().format(), 0, 0));
        if (type.isScalar()) return new Constant.Null();
        if (!type.isClass()) throw new Unbakeable("it keeps unused room for objects that hold a '" + type + "'");
        ClassEntity entity = type.asClass();
        if (entity.isUnion() && !entity.fields().isEmpty()) {
            Field first = entity.fields().getFirst();
            return new Constant.Union(first, zero(first.type()));
        }
        List<Constant> parts = new ArrayList<>();
        for (ClassEntity.Base base : entity.bases())
            parts.add(zero(base.entity().type()));
        for (Field field : entity.fields()) parts.add(zero(field.type()));
        return new Constant.Aggregate(parts);
    }
}
