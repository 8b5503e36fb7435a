package kiln.lower.intrinsic;

import kiln.ir.Intrinsic;
import kiln.machine.Machine;
import kiln.numeric.FloatFormat;

/**
 * C17 G.5.1: {@code (a, b, c, d) -> part} of the product or quotient of a + bi and c + di, when the formula has given two NaNs. A number
 * with an infinite part is an infinity whatever its other part, so only its direction counts.
 */
public record ComplexInfinity(FloatFormat format, boolean divides, boolean isImaginary) implements Intrinsic.Pure {
    private record Complex(double real, double imaginary) {
        boolean isInfinite() {
            return Double.isInfinite(real) || Double.isInfinite(imaginary);
        }

        boolean isFinite() {
            return Double.isFinite(real) && Double.isFinite(imaginary);
        }

        Complex direction() {
            return isInfinite() ? new Complex(unit(real), unit(imaginary)) : new Complex(known(real), known(imaginary));
        }

        private static double unit(double part) {
            return Math.copySign(Double.isInfinite(part) ? 1 : 0, part);
        }

        private static double known(double part) {
            return Double.isNaN(part) ? 0 : part;
        }

        Complex times(Complex other) {
            return new Complex(
                    real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real);
        }

        Complex conjugate() {
            return new Complex(real, -imaginary);
        }
    }

    @Override
    public void apply(Machine machine, int site) {
        var left = new Complex(operand(machine, 0), operand(machine, 1));
        var right = new Complex(operand(machine, 2), operand(machine, 3));
        double part = divides ? quotient(left, right) : product(left, right);
        machine.words[0] = Double.doubleToRawLongBits(part);
        SoftFloats.write(SoftFloats.read(FloatFormat.BINARY64, machine.words, 0).convert(format), machine.words);
    }

    private double product(Complex left, Complex right) {
        return left.isInfinite() || right.isInfinite()
                ? Double.POSITIVE_INFINITY * part(left.direction().times(right.direction()))
                : Double.NaN;
    }

    private double quotient(Complex left, Complex right) {
        if (right.real == 0 && right.imaginary == 0)
            return Math.copySign(Double.POSITIVE_INFINITY, right.real) * part(left);
        double direction = part(left.direction().times(right.direction().conjugate()));
        if (left.isInfinite() && right.isFinite()) return Double.POSITIVE_INFINITY * direction;
        return left.isFinite() && right.isInfinite() ? Math.copySign(0, direction) : Double.NaN;
    }

    private double part(Complex number) {
        return isImaginary ? number.imaginary : number.real;
    }

    private double operand(Machine machine, int index) {
        long[] word = new long[2];
        SoftFloats.write(
                SoftFloats.read(format, machine.words, index * SoftFloats.words(format))
                        .convert(FloatFormat.BINARY64),
                word);
        return Double.longBitsToDouble(word[0]);
    }
}
