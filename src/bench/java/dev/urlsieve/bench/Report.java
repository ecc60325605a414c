package dev.urlsieve.bench;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Medians over the rounds for each target, and each target's ratio to the next one's within each round. */
final class Report {
    private final Map<Target, Map<String, List<Load.Result>>> results = new LinkedHashMap<>();

    Report(List<Target> targets) {
        targets.forEach(target -> results.put(target, new LinkedHashMap<>()));
    }

    void addRound(Target target, Map<String, Load.Result> round) {
        round.forEach((work, result) -> results.get(target)
                .computeIfAbsent(work, it -> new ArrayList<>())
                .add(result));
    }

    void print() throws IOException {
        for (var target : results.entrySet()) {
            System.out.println(target.getKey().describe());
            target.getValue().forEach(Report::printMedians);
        }
        List<Target> targets = List.copyOf(results.keySet());
        for (int next = 1; next < targets.size(); next++) {
            Target ours = targets.get(next - 1);
            Target theirs = targets.get(next);
            System.out.printf("Ratio (lowest and highest round): %s / %s%n", ours.describe(), theirs.describe());
            results.get(ours)
                    .forEach((work, rounds) ->
                            printRatio(work, rounds, results.get(theirs).get(work)));
        }
    }

    private static void printMedians(String work, List<Load.Result> rounds) {
        double bytes = median(rounds, Load.Result::bytesPerUrl);
        System.out.printf(
                "  %-14s %,12.0f URLs/s   p99 %7.2f ms%s%n",
                work,
                median(rounds, Load.Result::urlsPerSecond),
                median(rounds, Load.Result::p99Millis),
                bytes == 0 ? "" : "   %.1f bytes a URL between members".formatted(bytes));
    }

    private static void printRatio(String work, List<Load.Result> ours, List<Load.Result> theirs) {
        double[] ratios = IntStream.range(0, ours.size())
                .mapToDouble(round ->
                        ours.get(round).urlsPerSecond() / theirs.get(round).urlsPerSecond())
                .sorted()
                .toArray();
        System.out.printf(
                "  %-14s %.2fx (%.2f to %.2f)%n",
                work, Quantiles.median().compute(ratios), ratios[0], ratios[ratios.length - 1]);
    }

    private static double median(List<Load.Result> rounds, ToDoubleFunction<Load.Result> figure) {
        return Quantiles.median().compute(rounds.stream().mapToDouble(figure).toArray());
    }
}
