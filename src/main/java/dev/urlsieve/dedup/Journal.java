package dev.urlsieve.dedup;

import java.util.List;

/** The storage that a seen-set needs: an ordered log of its changes, on one node's disk or across a cluster. */
public interface Journal<R> {
    /** Returns once the records are stored, or throws. One call at a time. */
    void write(List<R> records);

    /** Throws a refusal if it knows that a record could not be stored now. */
    default void checkWritable() {}
}
