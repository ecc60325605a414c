package dev.urlsieve.feed;

/** Takes the values that a table holds under the name url or domain. */
interface EntrySink {
    void entry(long line, byte[] utf8);

    void skip(long line, String text, String reason);
}
