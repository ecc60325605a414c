package dev.urlsieve.feed;

import java.io.IOException;
import java.io.InputStream;

/** A file of records, each of which gives one entry. */
interface Table {
    /** Refuses a file that is cut off or malformed. */
    void read(InputStream text, EntrySink sink) throws IOException;
}
