package dev.urlsieve.bench;

import com.google.common.primitives.ImmutableLongArray;
import java.util.stream.LongStream;

/** What one timed run of one kind of work measured. */
record Pass(long yes, long urls, long nanos, long cpuNanos, ImmutableLongArray latencies, long bytesBetweenMembers) {
    static final class Meter {
        private final Target target;
        private long bytesBefore;
        private long cpuBefore;
        private long start;

        Meter(Target target) {
            this.target = target;
        }

        Meter start() {
            bytesBefore = target.bytesBetweenMembers();
            cpuBefore = target.cpuTime().toNanos();
            start = System.nanoTime();
            return this;
        }

        Pass stop(long yes, long urls, long... latencies) {
            long nanos = System.nanoTime() - start;
            return new Pass(
                    yes,
                    urls,
                    nanos,
                    target.cpuTime().toNanos() - cpuBefore,
                    ImmutableLongArray.copyOf(latencies.length == 0 ? new long[] {nanos} : latencies),
                    target.bytesBetweenMembers() - bytesBefore);
        }
    }

    double urlsPerSecond() {
        return urls * 1e9 / nanos;
    }

    double cpuNanosPerUrl() {
        return (double) cpuNanos / urls;
    }

    double bytesPerUrl() {
        return (double) bytesBetweenMembers / urls;
    }

    double p99Millis() {
        return p99Millis(latencies.stream());
    }

    static double p99Millis(LongStream latencies) {
        long[] nanos = latencies.sorted().toArray();
        return nanos[(int) (nanos.length * 0.99)] / 1e6;
    }
}
