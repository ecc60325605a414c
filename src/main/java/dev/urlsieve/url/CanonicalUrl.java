package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Host, path and query in a blacklist's canonical form, end to end in an array after "://". Its reader reuses it. */
public final class CanonicalUrl {
    public static final String SEPARATOR = "://";
    private static final int WWW = (int) ByteScan.word("www.".getBytes(ISO_8859_1), 0);

    byte[] bytes = {};
    int hostStart;
    int pathStart;
    int queryStart;
    int end;
    boolean hadScheme;
    boolean hadPath;

    /** Null if the text was canonical as it stood. */
    @Nullable
    ParsedUrl written;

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

    /** Whether the text as written had one that isn't empty. */
    public boolean hadFragment() {
        return written != null && written.text.length() - written.fragmentStart > 1;
    }

    public boolean isAddress() {
        return bytes[hostStart] == '['
                || (Ascii.isDigit(bytes[pathStart - 1]) && Ipv4.endsInNumber(bytes, hostStart, pathStart));
    }

    /** Where the host begins without any {@code www.}. The last two labels always stay. */
    public int hostStartAfterWww() {
        int start = hostStart;
        while ((int) ByteScan.word(bytes, start) == WWW
                && ByteScan.indexOf(bytes, start + Integer.BYTES, pathStart, '.') < pathStart) {
            start += Integer.BYTES;
        }
        return start;
    }

    /** Where the path ends without a closing slash, unless that is all of it. */
    public int pathEndBeforeSlash() {
        return queryStart - pathStart > 1 && bytes[queryStart - 1] == '/' ? queryStart - 1 : queryStart;
    }

    /** The query's distinct parameters in order of their text. */
    public List<String> sortedParameters() {
        return hasQuery()
                ? List.copyOf(new TreeSet<>(Arrays.asList(StringUtils.split(text(queryStart + 1, end), '&'))))
                : List.of();
    }

    /** The URL as a browser would send it, from its "://" on and without a password. Null if that is this form. */
    public byte @Nullable [] asWritten() {
        if (written == null
                || Arrays.equals(
                        written.text.array(), written.hostStart, written.text.length(), bytes, hostStart, end)) {
            return null;
        }
        byte[] text =
                Arrays.copyOfRange(written.text.array(), written.hostStart - SEPARATOR.length(), written.text.length());
        System.arraycopy(bytes, hostStart - SEPARATOR.length(), text, 0, SEPARATOR.length());
        return text;
    }

    /** Path, query and fragment, with only the escapes decoded that can't change their meaning. */
    String afterHostAsWritten() {
        if (written == null) {
            return pathAndQuery();
        }
        ByteBuilder text = new ByteBuilder();
        Escapes.decodeUnreserved(written.text.array(), written.pathStart, written.text.length(), text);
        return text.toString();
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
