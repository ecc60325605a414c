package dev.urlsieve.bench;

import static dev.urlsieve.testing.GeneratedUrls.LENGTH;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnel;
import dev.urlsieve.testing.GeneratedUrls;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Our filter beside Guava's, hashing included. One shot passes 10 million URLs through, 1,000 at a time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(FilterBenchmark.KEYS)
@Warmup(iterations = 2)
@Measurement(iterations = 5)
@Fork(1)
public class FilterBenchmark {
    static final int KEYS = 10_000_000;

    private static final int BATCH = 1_000;
    private static final int BATCHES = KEYS / BATCH;
    private static final double RATE = 0.001;

    @Param
    public Work work;

    @Param({"urlsieve", "guava"})
    public String filter;

    private final GeneratedUrls urls = new GeneratedUrls(BATCH, 1);
    private ToIntFunction<byte[]> add;
    private ToIntFunction<byte[]> check;

    /** Takes JMH's own options. */
    public static void main(String[] args) throws Exception {
        Map<String, Double> nanos = new HashMap<>();
        for (RunResult result : new Runner(new CommandLineOptions(args)).run()) {
            String key =
                    result.getParams().getParam("filter") + result.getParams().getParam("work");
            nanos.put(key, result.getPrimaryResult().getScore());
        }
        System.out.printf("%n%-14s %12s %12s %7s%n", "ns a URL", "urlsieve", "Guava", "ratio");
        for (Work work : Work.values()) {
            double ours = nanos.getOrDefault("urlsieve" + work, Double.NaN);
            double guava = nanos.getOrDefault("guava" + work, Double.NaN);
            System.out.printf("%-14s %12.1f %12.1f %6.1fx%n", work.label(), ours, guava, guava / ours);
        }
    }

    @Setup(Level.Iteration)
    public void prepare() {
        if (work == Work.ADD) {
            createFilter();
        } else if (add == null) {
            createFilter();
            pass(add, Work.ADD);
        }
    }

    @Benchmark
    public long run() {
        return pass(work == Work.ADD ? add : check, work);
    }

    private long pass(ToIntFunction<byte[]> call, Work kind) {
        long yes = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            yes += call.applyAsInt(urls.text(kind.batchNumber(batch)));
        }
        kind.verify(yes, KEYS, RATE);
        return yes;
    }

    private void createFilter() {
        if (filter.equals("urlsieve")) {
            BatchedFilter ours = new BatchedFilter(KEYS, RATE);
            add = ours::add;
            check = ours::check;
        } else {
            BloomFilter<Cursor> guava = BloomFilter.create(Cursor.FUNNEL, KEYS, RATE);
            add = page -> new Cursor(page).count(guava::put);
            check = page -> new Cursor(page).count(guava::mightContain);
        }
    }

    /** Lets Guava, too, hash each URL where it lies. */
    private static final class Cursor {
        static final Funnel<Cursor> FUNNEL = (url, sink) -> sink.putBytes(url.page, url.at, LENGTH);

        private final byte[] page;
        private int at;

        Cursor(byte[] page) {
            this.page = page;
        }

        int count(Predicate<Cursor> call) {
            int yes = 0;
            for (at = 0; at < page.length; at += LENGTH) {
                yes += call.test(this) ? 1 : 0;
            }
            return yes;
        }
    }
}
