package dev.urlsieve.dedup;

/**
 * The storage that a dedup filter needs: an ordered log of its changes. A change is made in memory first, so that the
 * next batch can build on it while the disk is busy, and is taken back if it can't be stored.
 *
 * <p>The filter holds its lock for every call but {@link Commit#await}.
 */
public interface Journal {
    interface Commit {
        /** Returns once the record and all before it are stored, or throws a refusal. */
        void await();
    }

    /** Throws a refusal if it knows that a record could not be stored now. */
    void checkWritable();

    /** Does no I/O. If a record can't be stored, neither can any that was appended after it. */
    Commit append(byte[] record, Runnable takeBack);

    /** Covers everything appended so far. */
    Commit latest();

    /** How many records have been appended and not taken back. */
    long position();

    /** Takes back, newest first, all that could not be stored, and accepts records again. Says if there was any. */
    boolean takeBackFailures();
}
