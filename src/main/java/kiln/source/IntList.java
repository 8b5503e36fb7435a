package kiln.source;

import java.util.Arrays;

/** A growable list of unboxed integers. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) values = Arrays.copyOf(values, size * 2);
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public void set(int index, int value) {
        values[index] = value;
    }

    public int size() {
        return size;
    }

    /** In a strictly ascending list, the index of the last value that is at most {@code value}, or -1. */
    public int floorIndex(int value) {
        int found = Arrays.binarySearch(values, 0, size, value);
        return found >= 0 ? found : -found - 2;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
