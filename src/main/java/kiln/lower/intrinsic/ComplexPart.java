package kiln.lower.intrinsic;

import kiln.ir.Intrinsic;
import kiln.machine.Floats;
import kiln.machine.Machine;
import kiln.machine.Operator;
import kiln.machine.Scalar;
import kiln.numeric.FloatFormat;
import kiln.numeric.ProductSums;
import kiln.numeric.SoftFloat;

/**
 * {@code (a, b, c, d) -> a * b + sign * c * d}, which a quotient divides by {@code b * b + d * d}. GCC rounds each such part of a
 * floating complex result once, which working in the widest format all but always matches.
 */
public record ComplexPart(FloatFormat format, Operator sign, boolean divides) implements Intrinsic.Pure {
    @Override
    public void apply(Machine machine, int site) {
        if (tryInDoubles(machine.words)) return;
        SoftFloat b = operand(machine, 1);
        SoftFloat d = operand(machine, 3);
        SoftFloat part = sum(sign, machine, site, operand(machine, 0), b, operand(machine, 2), d);
        if (divides)
            part = SoftFloats.apply(Operator.DIVIDE, part, sum(Operator.ADD, machine, site, b, b, d, d), machine, site);
        SoftFloats.write(part.convert(format), machine.words);
    }

    private boolean tryInDoubles(long[] words) {
        if (format != FloatFormat.BINARY64 && format != FloatFormat.BINARY32) return false;
        Scalar type = format == FloatFormat.BINARY64 ? Scalar.F64 : Scalar.F32;
        double a = Floats.value(type, words[0]);
        double b = Floats.value(type, words[1]);
        double c = sign == Operator.ADD ? Floats.value(type, words[2]) : -Floats.value(type, words[2]);
        double d = Floats.value(type, words[3]);
        double part = divides ? ProductSums.quotient(a, b, c, d) : ProductSums.sum(a, b, c, d);
        if (type == Scalar.F32) part = ProductSums.toFloat(part);
        if (Double.isNaN(part)) return false;
        words[0] = Floats.bits(type, part);
        return true;
    }

    private SoftFloat operand(Machine machine, int index) {
        return SoftFloats.read(format, machine.words, index * SoftFloats.words(format))
                .convert(FloatFormat.BINARY128);
    }

    private static SoftFloat sum(Operator sign, Machine machine, int site, SoftFloat... factors) {
        SoftFloat first = SoftFloats.apply(Operator.MULTIPLY, factors[0], factors[1], machine, site);
        return SoftFloats.apply(
                sign, first, SoftFloats.apply(Operator.MULTIPLY, factors[2], factors[3], machine, site), machine, site);
    }
}
