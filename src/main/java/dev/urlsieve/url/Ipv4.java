package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;

/** IPv4 addresses as browsers read them: one to four decimal, octal or hexadecimal numbers. */
final class Ipv4 {
    private static final long TOO_LARGE = 1L << 32;

    private Ipv4() {}

    /** A host that ends in a number must be an address. */
    static boolean endsInNumber(byte[] host, int from, int to) {
        int end = withoutTrailingDot(host, to);
        int last = ByteScan.lastIndexOf(host, from, end, '.') + 1;
        return number(host, last, end) >= 0 || digits(host, last, end, 10) >= 0;
    }

    static int parse(byte[] host, int from, int to) throws InvalidUrlException {
        int end = withoutTrailingDot(host, to);
        long address = 0;
        int partStart = from;
        for (int bitsLeft = Integer.SIZE; bitsLeft > 0; bitsLeft -= Byte.SIZE) {
            int partEnd = ByteScan.indexOf(host, partStart, end, '.');
            long part = number(host, partStart, partEnd);
            int width = partEnd == end ? bitsLeft : Byte.SIZE;
            if (part < 0 || part >= 1L << width) {
                break;
            }
            address = address << width | part;
            if (partEnd == end) {
                return (int) address;
            }
            partStart = partEnd + 1;
        }
        throw new InvalidUrlException("the host ends in a number but is not a valid IPv4 address");
    }

    static void append(int address, ByteBuilder out) {
        for (int shift = 24; shift >= 0; shift -= Byte.SIZE) {
            out.appendAscii(Integer.toString(address >>> shift & 0xFF));
            if (shift > 0) {
                out.append('.');
            }
        }
    }

    private static int withoutTrailingDot(byte[] host, int to) {
        return host[to - 1] == '.' ? to - 1 : to;
    }

    private static long number(byte[] host, int from, int to) {
        if (to - from < 2 || host[from] != '0') {
            return digits(host, from, to, 10);
        }
        if (host[from + 1] != 'x') {
            return digits(host, from, to, 8);
        }
        return to - from == 2 ? 0 : digits(host, from + 2, to, 16);
    }

    /** Returns -1 unless the range is one or more digits. */
    private static long digits(byte[] host, int from, int to, int radix) {
        long value = from == to ? -1 : 0;
        for (int at = from; at < to; at++) {
            int digit = Ascii.hexValue(host[at]);
            if (digit < 0 || digit >= radix) {
                return -1;
            }
            value = Math.min(value * radix + digit, TOO_LARGE);
        }
        return value;
    }
}
