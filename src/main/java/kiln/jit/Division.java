package kiln.jit;

import java.lang.classfile.Opcode;
import kiln.optimise.Node;

/** Divides by constants without dividing, which HotSpot's first compiler does not do for itself. */
final class Division {
    private Division() {}

    /** Whether {@link #quotient} applies. */
    static boolean isByMultiplication(Node division) {
        Node dividend = division.input(0);
        Node divisor = division.input(1);
        return divisor.isConstant()
                && divisor.isWithin(2, Integer.MAX_VALUE)
                && dividend.isWithin(Integer.MIN_VALUE, 0xFFFF_FFFFL)
                && (dividend.minimum >= 0 || (division.type.isSigned() && dividend.maximum <= Integer.MAX_VALUE));
    }

    /** After Granlund and Montgomery: the product with a reciprocal that is rounded up, and is exact enough. */
    static Expression quotient(Node dividend, Expression value, long divisor) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        if (dividend.maximum > Integer.MAX_VALUE) {
            // The reciprocal has 33 bits, so its top one is added separately.
            long lowBits = (1L << (Integer.SIZE + bits)) - (divisor << Integer.SIZE);
            Expression product = value.apply(Opcode.LMUL, Expression.of(lowBits / divisor + 1))
                    .shiftedRight(Integer.SIZE);
            return product.apply(Opcode.LADD, value).shiftedRight(bits);
        }
        int shift = Integer.SIZE - 1 + bits;
        Expression floor = value.apply(Opcode.LMUL, Expression.of((1L << shift) / divisor + 1))
                .apply(Opcode.LSHR, Expression.of(shift));
        return dividend.minimum >= 0 ? floor : floor.apply(Opcode.LADD, value.shiftedRight(Long.SIZE - 1));
    }
}
