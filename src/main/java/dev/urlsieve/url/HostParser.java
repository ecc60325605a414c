package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;

/** The URL Standard's host parser and serialiser. */
final class HostParser {
    private static final String FORBIDDEN = "#%/:<>?@[\\]^|";

    private HostParser() {}

    /**
     * Appends the host.
     *
     * @return whether it is more than a bare word or number: an IPv6 address, or labels with a dot between them
     */
    static boolean parse(byte[] text, int from, int to, ByteBuilder out) throws InvalidUrlException {
        if (from < to && text[from] == '[') {
            Ipv6.append(Ipv6.parse(text, from, to), out);
            return true;
        }
        int start = out.length();
        if (PlainText.isDomain(text, from, to)) {
            out.append(text, from, to);
            return hasInnerDot(out, start);
        }
        Escapes.decodeOnce(text, from, to, out);
        toAscii(out, start);
        lowerCaseAndCheck(out, start);
        boolean dotted = hasInnerDot(out, start);
        if (Ipv4.endsInNumber(out.array(), start, out.length())) {
            int address = Ipv4.parse(out.array(), start, out.length());
            out.truncate(start);
            Ipv4.append(address, out);
        }
        return dotted;
    }

    private static void toAscii(ByteBuilder out, int start) throws InvalidUrlException {
        if (ByteScan.indexOfUnprintable(out.array(), start, out.length()) < out.length()) {
            String name = new String(out.array(), start, out.length() - start, UTF_8);
            out.truncate(start);
            out.appendAscii(InternationalNames.toAscii(name));
        }
    }

    private static void lowerCaseAndCheck(ByteBuilder out, int start) throws InvalidUrlException {
        if (out.length() == start) {
            throw new InvalidUrlException("there is no host");
        }
        byte[] host = out.array();
        for (int at = start; at < out.length(); at++) {
            byte b = host[at];
            if (b <= ' ' || b > '~') {
                throw new InvalidUrlException("the host holds a space or a control character");
            }
            if (FORBIDDEN.indexOf(b) >= 0) {
                throw new InvalidUrlException("the host holds the character " + (char) b);
            }
            host[at] = (byte) Ascii.toLowerCase(b);
        }
    }

    private static boolean hasInnerDot(ByteBuilder out, int start) {
        int dot = ByteScan.indexOf(out.array(), start, out.length(), '.');
        return dot > start && dot < out.length() - 1;
    }
}
