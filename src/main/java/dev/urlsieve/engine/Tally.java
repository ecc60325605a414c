package dev.urlsieve.engine;

import java.util.concurrent.atomic.LongAdder;

/** How one kind of call has been answered since the service started. */
public record Tally(LongAdder yes, LongAdder no, LongAdder invalid) {
    Tally() {
        this(new LongAdder(), new LongAdder(), new LongAdder());
    }

    void count(long yeses, long noes, long invalidItems) {
        yes.add(yeses);
        no.add(noes);
        invalid.add(invalidItems);
    }
}
