package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a blacklist compares URLs: host, path and query. Here a missed merge lets a bad URL through, so
 * it goes much further than the crawler's key. Bytes that would be unprintable or ambiguous are escaped, once.
 */
public final class CanonicalUrlReader implements UrlReader<CanonicalUrl> {
    private final UrlParser parser = new UrlParser();
    private final ByteBuilder out = new ByteBuilder();
    private final ByteBuilder decoded = new ByteBuilder();
    private final CanonicalUrl result = new CanonicalUrl();

    @Override
    public CanonicalUrl read(byte[] text, int from, int to) throws InvalidUrlException {
        return isCanonicalAlready(text, from, to) ? result : readInFull(text, from, to);
    }

    @Nullable
    CanonicalUrl ifCanonical(byte[] text, int from, int to) {
        return isCanonicalAlready(text, from, to) ? result : null;
    }

    CanonicalUrl readInFull(byte[] text, int from, int to) throws InvalidUrlException {
        return canonical(parser.parse(text, from, to));
    }

    /** Reads a rule's entry. That can be an IPv6 address with no brackets or, if allowed, a host of one label. */
    public CanonicalUrl readEntry(byte[] text, boolean allowBareWord) throws InvalidUrlException {
        if (isCanonicalAlready(text, 0, text.length)) {
            return result;
        }
        byte[] entry = Ipv6.bracketedIfAddress(text);
        return canonical(parser.parse(entry, 0, entry.length, allowBareWord));
    }

    /** Points the result at the text if it says yes. It may say no wrongly. */
    boolean isCanonicalAlready(byte[] text, int from, int to) {
        int path = PlainText.pathStart(text, from, to);
        int query = path < 0 ? -1 : PlainText.canonicalQueryStart(text, path, to);
        if (query < 0 || text[to - 1] == '?') {
            return false;
        }
        pointAt(text, PlainText.hostStart(text, from), path, query, to);
        result.written = null;
        result.hadScheme = true;
        result.hadPath = true;
        return true;
    }

    CanonicalUrl canonical(ParsedUrl url) throws InvalidUrlException {
        out.truncate(0);
        out.appendAscii(CanonicalUrl.SEPARATOR);
        writeHost(url);
        int path = out.length();
        writePath(url);
        int query = out.length();
        if (url.fragmentStart - url.queryStart > 1) {
            decode(url, url.queryStart, url.fragmentStart);
            EncodeSet.QUERY.encode(decoded.array(), 0, decoded.length(), out);
        }
        pointAt(out.array(), CanonicalUrl.SEPARATOR.length(), path, query, out.length());
        result.written = url;
        result.hadScheme = url.hadScheme;
        result.hadPath = url.hadPath;
        return result;
    }

    private void pointAt(byte[] bytes, int host, int path, int query, int end) {
        if (result.bytes != bytes) {
            result.bytes = bytes;
        }
        result.hostStart = host;
        result.pathStart = path;
        result.queryStart = query;
        result.end = end;
    }

    private void writeHost(ParsedUrl url) throws InvalidUrlException {
        byte[] text = url.text.array();
        int end = url.portStart;
        while (end > url.hostStart && text[end - 1] == '.') {
            end--;
        }
        OptionalInt ipv4 = text[url.hostStart] == '['
                ? Ipv6.mappedIpv4(Ipv6.parse(text, url.hostStart, end))
                : OptionalInt.empty();
        if (ipv4.isPresent()) {
            Ipv4.append(ipv4.getAsInt(), out);
        } else if (end == url.portStart) {
            out.append(text, url.hostStart, end);
        } else {
            // Without its dots the host may be empty, or turn out to be an address.
            HostParser.parse(text, url.hostStart, end, out);
        }
    }

    private void writePath(ParsedUrl url) {
        decode(url, url.pathStart, url.queryStart);
        byte[] path = decoded.array();
        int end = decoded.length();
        int pathStart = out.length();
        int slash = 0;
        while (slash < end) {
            int next = ByteScan.indexOf(path, slash + 1, end, '/');
            if (next > slash + 1 || next == end) {
                EncodeSet.PATH.encode(path, slash, next, out);
            }
            slash = next;
        }
        DotSegments.resolve(out, pathStart);
    }

    private void decode(ParsedUrl url, int from, int to) {
        decoded.truncate(0);
        Escapes.decodeFully(url.text.array(), from, to, decoded);
    }
}
