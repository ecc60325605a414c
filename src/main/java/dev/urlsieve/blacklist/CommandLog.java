package dev.urlsieve.blacklist;

import dev.urlsieve.bytes.Records;

/** What a blacklist with replicas needs: one durable order of its changes, which each {@link Blacklist#obey}s. */
public interface CommandLog {
    /** Unless it changed anything, no other replica may be given the command. */
    @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
    record Result(long[] values, boolean changedAnything) {}

    /** Returns the values of the result, once every replica has obeyed. */
    long[] submit(Records.Content command);
}
