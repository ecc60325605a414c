package dev.urlsieve.bench;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Medians over the rounds for each target, and the first target's ratio to the second's within each round. */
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
            target.getValue()
                    .forEach((work, rounds) -> System.out.printf(
                            "  %-14s %,12.0f URLs/s   p99 %7.2f ms%n",
                            work, median(rounds, Load.Result::urlsPerSecond), median(rounds, Load.Result::p99Millis)));
        }
        var byTarget = List.copyOf(results.values());
        if (byTarget.size() > 1) {
            System.out.println("Ratio (lowest and highest round)");
            byTarget.get(0)
                    .forEach((work, ours) ->
                            printRatio(work, ours, byTarget.get(1).get(work)));
        }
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
