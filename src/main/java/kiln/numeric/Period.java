package kiln.numeric;

/** A constant to 192 bits, split so that subtracting a multiple of it from a nearby number loses nothing. */
record Period(Ball head, Ball tail) {
    /** The constant is about {@code first * 2^scale}. */
    static Period of(int scale, long first, long second, long third) {
        return new Period(Ball.of(false, 0, first, scale, 0), Ball.of(false, second, third, scale - 128, 1));
    }

    Ball value() {
        return head.add(tail);
    }

    /** The multiple nearest a number that is less than 2^50 times the constant. */
    long count(Ball x) {
        return Math.round(x.toDouble() / head.toDouble());
    }

    Ball reduce(Ball x, long count) {
        if (count == 0) return x;
        Ball multiple = Ball.of(count);
        return x.subtract(head.multiply(multiple)).subtract(tail.multiply(multiple));
    }
}
