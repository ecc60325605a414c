package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;

/**
 * A URL as the Standard serialises it, and where its parts begin. The query and the fragment include their {@code ?}
 * and {@code #}, so a part that is missing is empty.
 */
final class ParsedUrl {
    final ByteBuilder text = new ByteBuilder();

    int userInfoStart;
    int hostStart;
    int portStart;
    int pathStart;
    int queryStart;
    int fragmentStart;

    // Of the text as written.
    boolean hadScheme;
    boolean hadPath;

    @Override
    public String toString() {
        return text.toString();
    }
}
