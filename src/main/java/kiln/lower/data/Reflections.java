package kiln.lower.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.value.Reflection;

/** Numbers the values of {@code std::meta::info}, so that equal ones are the same word and the null reflection is 0. */
public final class Reflections {
    private final List<Reflection> values = new ArrayList<>(List.of(Reflection.None.NULL));
    private final Map<Reflection, Integer> numbers = new HashMap<>();

    public long number(Reflection value) {
        if (value instanceof Reflection.None) return 0;
        Integer known = numbers.putIfAbsent(value, values.size());
        if (known != null) return known;
        values.add(value);
        return values.size() - 1L;
    }

    Reflection constant(long number) {
        return values.get((int) number);
    }
}
