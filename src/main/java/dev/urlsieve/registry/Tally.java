package dev.urlsieve.registry;

import dev.urlsieve.filter.Answers;
import java.util.concurrent.atomic.LongAdder;

/** How one kind of call has been answered since the service started. */
public record Tally(LongAdder yes, LongAdder no, LongAdder invalid) {
    Tally() {
        this(new LongAdder(), new LongAdder(), new LongAdder());
    }

    public Answers count(Answers answers) {
        yes.add(answers.yes());
        no.add(answers.no());
        invalid.add(answers.none());
        return answers;
    }
}
