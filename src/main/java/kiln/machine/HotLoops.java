package kiln.machine;

import java.util.LinkedHashMap;
import java.util.Map;
import kiln.source.Location;

/** Counts the last steps before the limit by loop, so that earlier steps cost nothing to profile. */
public final class HotLoops {
    /** How many steps are counted. */
    static final int WINDOW = 1 << 16;

    private final Map<Location, Integer> steps = new LinkedHashMap<>();

    HotLoops() {}

    void count(Location loop, int taken) {
        if (loop.isKnown()) steps.merge(loop, taken, Integer::sum);
    }

    /** The loop that took the most steps, or {@code Location.NONE}. */
    Location hottest() {
        Location hottest = Location.NONE;
        int most = 0;
        for (Map.Entry<Location, Integer> entry : steps.entrySet()) {
            if (entry.getValue() <= most) continue;
            hottest = entry.getKey();
            most = entry.getValue();
        }
        return hottest;
    }
}
