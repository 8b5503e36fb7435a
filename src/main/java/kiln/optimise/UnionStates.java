package kiln.optimise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.machine.Machine;

/** Numbers the shadows that unions have been seen to have, so that the state of a replaced union is one small integer. */
final class UnionStates {
    private final List<String> shadows = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    /** The number of the shadow that a range has now. */
    int read(Machine machine, int address, int size) {
        String shadow = new String(machine.memory.shadow, address, size);
        Integer number = numbers.putIfAbsent(shadow, shadows.size());
        if (number != null) return number;
        shadows.add(shadow);
        return shadows.size() - 1;
    }

    void write(Machine machine, int address, int number) {
        String shadow = shadows.get(number);
        shadow.getChars(0, shadow.length(), machine.memory.shadow, address);
    }
}
