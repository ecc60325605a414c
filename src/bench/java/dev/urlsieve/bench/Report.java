package dev.urlsieve.bench;

import com.google.common.collect.Streams;
import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Prints the table: each side's medians over the rounds, and the ratio within each round. */
final class Report {
    private Report() {}

    static void printHead() {
        System.out.println(
                "| n, P | Call | Work | URLs/s | CPU ns | p99 ms | Beside | URLs/s | CPU ns | p99 ms | Ratio (range) |");
        System.out.println("|---".repeat(11) + "|");
    }

    static void print(
            String size, String row, String beside, List<Map<String, Pass>> ours, List<Map<String, Pass>> theirs) {
        for (String work : ours.get(0).keySet()) {
            List<Pass> left = ours.stream().map(round -> round.get(work)).toList();
            List<Pass> right = theirs.stream().map(round -> round.get(work)).toList();
            double[] ratios = Streams.zip(
                            left.stream(), right.stream(), (a, b) -> a.urlsPerSecond() / b.urlsPerSecond())
                    .mapToDouble(it -> it)
                    .sorted()
                    .toArray();
            double bytes = median(left, Pass::bytesPerUrl);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %s | %s | %s | %.2fx (%.2f to %.2f)%s |%n",
                    size,
                    row,
                    work,
                    medians(left),
                    beside,
                    medians(right),
                    Quantiles.median().compute(ratios),
                    ratios[0],
                    ratios[ratios.length - 1],
                    bytes == 0 ? "" : String.format(Locale.ROOT, ", %.1f bytes a URL between members", bytes));
        }
    }

    static String shortened(double count) {
        boolean isMillions = count >= 1e6;
        return new BigDecimal(count / (isMillions ? 1e6 : 1e3), new MathContext(3)).toPlainString()
                + (isMillions ? "M" : "k");
    }

    private static String medians(List<Pass> rounds) {
        return String.format(
                Locale.ROOT,
                "%s | %,.0f | %,.1f",
                shortened(median(rounds, Pass::urlsPerSecond)),
                median(rounds, Pass::cpuNanosPerUrl),
                median(rounds, Pass::p99Millis));
    }

    private static double median(List<Pass> rounds, ToDoubleFunction<Pass> figure) {
        return Quantiles.median().compute(rounds.stream().mapToDouble(figure).toArray());
    }
}
