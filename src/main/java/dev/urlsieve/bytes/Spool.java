package dev.urlsieve.bytes;

import java.io.IOException;

/** Room outside the heap for content that is needed later, or in another order. */
public interface Spool {
    /** Runs the content once. What it returns writes the same bytes, as often as wanted. */
    Records.Content keep(Records.Content content) throws IOException;
}
