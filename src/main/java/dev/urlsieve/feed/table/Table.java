package dev.urlsieve.feed.table;

import java.io.IOException;
import java.io.InputStream;

/** A text whose layout is known. */
interface Table {
    /** Refuses a text that is cut off or malformed. */
    void read(InputStream text, EntrySink sink) throws IOException;
}
