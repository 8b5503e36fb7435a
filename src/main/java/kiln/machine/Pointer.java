package kiln.machine;

/** A pointer as one value, for code that is not hot. See {@link Pointers}. */
public record Pointer(long id, int address, int low, int high) {
    public static final Pointer NULL = new Pointer(0, 0, 0, 0);

    public static Pointer of(long id, int address, long bounds) {
        return new Pointer(id, address, Pointers.low(bounds), Pointers.high(bounds));
    }

    public static Pointer read(long[] words, int at) {
        return of(words[at], (int) words[at + 1], words[at + 2]);
    }

    public void write(long[] words, int at) {
        words[at] = id;
        words[at + 1] = address;
        words[at + 2] = bounds();
    }

    public long bounds() {
        return Pointers.bounds(low, high);
    }

    public boolean isNull() {
        return id == 0;
    }

    /** The subobject of {@code size} bytes that lies {@code offset} bytes and {@code view} views further on. */
    public Pointer subobject(int offset, int view, int size) {
        int start = address + offset;
        return new Pointer(id + Pointers.viewStep(view), start, start, start + size);
    }

    public Pointer member(Shape.Member member) {
        return subobject(member.offset(), member.view(), member.shape().size());
    }

    /** The same pointer at another address within its bounds. */
    public Pointer at(int other) {
        return new Pointer(id, other, low, high);
    }
}
