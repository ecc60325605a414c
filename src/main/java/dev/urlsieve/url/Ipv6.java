package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** IPv6 addresses, as eight 16-bit pieces. The JDK and Guava accept zone ids and fold mapped addresses into IPv4. */
final class Ipv6 {
    private static final int PIECES = 8;
    private static final int LONGEST = "[0000:0000:0000:0000:0000:0000:255.255.255.255]".length();
    private static final int[] IPV4_MAPPED_PREFIX = {0, 0, 0, 0, 0, 0xFFFF};
    private static final Pattern BARE = Pattern.compile("([0-9A-Fa-f]*:){2}[0-9A-Fa-f:.]*");
    private static final Pattern HEX_PIECE = Pattern.compile("[0-9A-Fa-f]{1,4}");
    private static final Pattern DOTTED_QUAD = Pattern.compile("((0|[1-9][0-9]{0,2})\\.){3}(0|[1-9][0-9]{0,2})");

    private Ipv6() {}

    /** Outside a URL, people write an address without its brackets. */
    static byte[] bracketedIfAddress(byte[] text) {
        if (text.length > LONGEST || ByteScan.indexOf(text, 0, text.length, ':') == text.length) {
            return text;
        }
        String entry = new String(text, ISO_8859_1);
        return BARE.matcher(entry).matches() ? ("[" + entry + "]").getBytes(ISO_8859_1) : text;
    }

    /** Reads an address in its brackets. */
    static int[] parse(byte[] text, int from, int to) throws InvalidUrlException {
        if (to - from > LONGEST || text[to - 1] != ']') {
            throw invalid();
        }
        String address = new String(text, from + 1, to - from - 2, ISO_8859_1);
        int gap = address.indexOf("::");
        int[] head = gap < 0 ? new int[0] : pieces(address.substring(0, gap), false);
        int[] tail = pieces(gap < 0 ? address : address.substring(gap + 2), true);
        if (gap < 0 ? tail.length != PIECES : head.length + tail.length >= PIECES) {
            throw invalid();
        }
        int[] pieces = Arrays.copyOf(head, PIECES);
        System.arraycopy(tail, 0, pieces, PIECES - tail.length, tail.length);
        return pieces;
    }

    /** Writes the address in brackets, with the first of its longest runs of zeros as {@code ::}. */
    static void append(int[] pieces, ByteBuilder out) {
        int gapStart = PIECES;
        int gapLength = 1;
        int zeros = 0;
        for (int i = 0; i < PIECES; i++) {
            zeros = pieces[i] == 0 ? zeros + 1 : 0;
            if (zeros > gapLength) {
                gapLength = zeros;
                gapStart = i + 1 - zeros;
            }
        }
        out.append('[');
        for (int i = 0; i < PIECES; i++) {
            if (i == gapStart) {
                out.appendAscii(i == 0 ? "::" : ":");
            } else if (i < gapStart || i >= gapStart + gapLength) {
                out.appendAscii(Integer.toHexString(pieces[i]) + (i < PIECES - 1 ? ":" : ""));
            }
        }
        out.append(']');
    }

    static OptionalInt mappedIpv4(int[] pieces) {
        return Arrays.mismatch(pieces, IPV4_MAPPED_PREFIX) == IPV4_MAPPED_PREFIX.length
                ? OptionalInt.of(pieces[6] << 16 | pieces[7])
                : OptionalInt.empty();
    }

    private static int[] pieces(String text, boolean endsAddress) throws InvalidUrlException {
        String[] parts = text.isEmpty() ? new String[0] : text.split(":", -1);
        int[] pieces = new int[parts.length];
        for (int i = 0; i < parts.length; i++) {
            String part = parts[i];
            if (HEX_PIECE.matcher(part).matches()) {
                pieces[i] = Integer.parseInt(part, 16);
            } else if (endsAddress
                    && i == parts.length - 1
                    && DOTTED_QUAD.matcher(part).matches()) {
                int ipv4 = Ipv4.parse(part.getBytes(ISO_8859_1), 0, part.length());
                pieces = Arrays.copyOf(pieces, parts.length + 1);
                pieces[i] = ipv4 >>> 16;
                pieces[i + 1] = ipv4 & 0xFFFF;
            } else {
                throw invalid();
            }
        }
        return pieces;
    }

    private static InvalidUrlException invalid() {
        return new InvalidUrlException("the host is not a valid IPv6 address");
    }
}
