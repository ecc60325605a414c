package dev.urlsieve.filter;

import java.io.Serializable;

/** The waiting include those whose delay has yet to end. */
public record QueueCounts(long waiting, long leased, long failed) implements Serializable {
    public static final QueueCounts EMPTY = new QueueCounts(0, 0, 0);

    public QueueCounts plus(QueueCounts other) {
        return new QueueCounts(waiting + other.waiting, leased + other.leased, failed + other.failed);
    }
}
