package dev.urlsieve.bloom;

/**
 * The classic formulas, which are the product's promise. They use {@link StrictMath} because stored filters depend on
 * every JVM getting the same figures.
 *
 * @param bits m
 * @param hashFunctions k
 */
public record Sizing(long bits, int hashFunctions) {
    private static final double LN_2 = StrictMath.log(2);

    /** m = ceil(-n ln P / (ln 2)^2) and k = ceil(ln 2 * m / n). */
    public static Sizing of(long keys, double falsePositiveRate) {
        long bits = (long) Math.ceil(keys * bitsPerKey(falsePositiveRate));
        return new Sizing(bits, (int) Math.ceil(LN_2 * bits / keys));
    }

    static double bitsPerKey(double falsePositiveRate) {
        return -StrictMath.log(falsePositiveRate) / (LN_2 * LN_2);
    }

    /** (1 - e^(-nk/m))^k. */
    public double falsePositiveRate(long keys) {
        return StrictMath.pow(-StrictMath.expm1(-(double) keys * hashFunctions / bits), hashFunctions);
    }

    /** The inverse of {@link #falsePositiveRate}. */
    double keysAt(double falsePositiveRate) {
        return -StrictMath.log1p(-StrictMath.pow(falsePositiveRate, 1.0 / hashFunctions)) * bits / hashFunctions;
    }
}
