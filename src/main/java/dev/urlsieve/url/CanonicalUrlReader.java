package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.ByteSlice;
import java.util.OptionalInt;

/**
 * The form in which a blacklist compares URLs: host, path and query. Here a missed merge lets a bad URL through, so
 * it goes much further than the crawler's key. Bytes that would be unprintable or ambiguous are escaped, once.
 */
public final class CanonicalUrlReader implements KeyReader {
    private final UrlParser parser = new UrlParser();
    private final ByteBuilder out = new ByteBuilder();
    private final ByteBuilder decoded = new ByteBuilder();
    private final ByteSlice key = new ByteSlice();

    @Override
    public ByteSlice read(byte[] text, int from, int to) throws InvalidUrlException {
        ParsedUrl url = parser.parse(text, from, to);
        out.truncate(0);
        out.appendAscii(Scheme.HTTP.prefix);
        writeHost(url);
        writePath(url);
        if (url.fragmentStart - url.queryStart > 1) {
            decode(url, url.queryStart, url.fragmentStart);
            EncodeSet.QUERY.encode(decoded.array(), 0, decoded.length(), out);
        }
        return key.pointAt(out);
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
