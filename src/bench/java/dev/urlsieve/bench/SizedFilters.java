package dev.urlsieve.bench;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** The dedup filters of one size on one server: new ones for adds, and one that is full, for URLs that are absent. */
final class SizedFilters implements AutoCloseable {
    private static final Load FILLING = new Load(4, 1_000);
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final long expected;
    final double rate;

    private final Target target;
    private String full;
    private Pass fill;

    SizedFilters(Target target, long expected, double rate) {
        this.target = target;
        this.expected = expected;
        this.rate = rate;
    }

    static String newName() {
        return "bench-" + ProcessHandle.current().pid() + "-" + NUMBERS.incrementAndGet();
    }

    String create() throws IOException {
        String name = newName();
        target.create(name, expected, rate);
        return name;
    }

    void delete(String name) throws IOException {
        target.delete(name);
    }

    String full() throws Exception {
        fill();
        return full;
    }

    /** From empty to n, with all the snapshots or log rewrites that come due. It happens once. */
    Pass fill() throws Exception {
        if (full == null) {
            full = create();
            fill = Work.ADD.verify(
                    FILLING.run(target, full, Work.ADD, 0, (int) (expected / FILLING.batchSize())), rate);
            target.awaitQuiet();
        }
        return fill;
    }

    @Override
    public void close() throws IOException {
        if (full != null) {
            delete(full);
        }
    }
}
