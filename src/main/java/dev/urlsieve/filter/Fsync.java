package dev.urlsieve.filter;

/** When a write reaches the disk. Either way it outlives the process once it is acknowledged. */
public enum Fsync {
    /** Before the reply. */
    ALWAYS,
    /** Within about a second of the reply. */
    INTERVAL
}
