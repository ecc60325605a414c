package dev.urlsieve.feed.syntax;

import dev.urlsieve.url.InvalidUrlException;

/** A format whose lines say more than an entry. */
interface LineSyntax {
    boolean claims(Line line);

    /** The exception says why the line is skipped. */
    void read(Line line) throws InvalidUrlException;

    /** Reads each of a line's names. A bad one doesn't keep the others from blocking. */
    static void forEachName(Iterable<String> names, NameReader reader) throws InvalidUrlException {
        InvalidUrlException failure = null;
        for (String name : names) {
            try {
                reader.read(name);
            } catch (InvalidUrlException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    interface NameReader {
        void read(String name) throws InvalidUrlException;
    }
}
