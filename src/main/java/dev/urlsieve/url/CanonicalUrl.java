package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Host, path and query in a blacklist's canonical form, end to end in an array. Its reader reuses it. */
public final class CanonicalUrl {
    byte[] bytes = {};
    int hostStart;
    int pathStart;
    int queryStart;
    int end;
    boolean hadScheme;
    boolean hadPath;

    public byte[] bytes() {
        return bytes;
    }

    public int hostStart() {
        return hostStart;
    }

    public int pathStart() {
        return pathStart;
    }

    /** At the {@code ?}, or at the end if there is no query. */
    public int queryStart() {
        return queryStart;
    }

    public int end() {
        return end;
    }

    public boolean hasQuery() {
        return queryStart < end;
    }

    /** Whether the text as written had one. */
    public boolean hadScheme() {
        return hadScheme;
    }

    /** Whether the text as written had one, if only a slash. */
    public boolean hadPath() {
        return hadPath;
    }

    public boolean isAddress() {
        return bytes[hostStart] == '[' || Ipv4.endsInNumber(bytes, hostStart, pathStart);
    }

    public String host() {
        return text(hostStart, pathStart);
    }

    public String pathAndQuery() {
        return text(pathStart, end);
    }

    public String text(int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    @Override
    public String toString() {
        return Scheme.HTTP.prefix + text(hostStart, end);
    }
}
