package dev.urlsieve.bench;

import java.io.IOException;
import java.util.Map;

/** One of the two things that a row of the table compares. */
interface Side extends AutoCloseable {
    /** A pass for each kind of work, by its name. */
    Map<String, Pass> round() throws Exception;

    @Override
    default void close() throws IOException {}
}
