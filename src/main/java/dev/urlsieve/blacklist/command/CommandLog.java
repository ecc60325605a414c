package dev.urlsieve.blacklist.command;

import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.bytes.Records;
import java.util.List;

/** What a blacklist with replicas needs: one durable order of its changes, which each applies. */
public interface CommandLog {
    /** Unless it changed anything, no other replica may be given the command. */
    @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
    record Result(long[] values, boolean changedAnything) {}

    /** Returns the values of the result, once every replica has applied. */
    long[] submit(Records.Content command);

    /** Of each replica that is up, this one too. */
    List<HitLog.Report> gatherHits();
}
