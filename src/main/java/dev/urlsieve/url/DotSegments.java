package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;

/** Resolves {@code .} and {@code ..}, escaped or not, in a path. */
final class DotSegments {
    private DotSegments() {}

    /** Rewrites the path that runs from the slash at {@code pathStart} to the builder's end. */
    static void resolve(ByteBuilder url, int pathStart) {
        byte[] bytes = url.array();
        int end = url.length();
        int written = pathStart;
        int slash = pathStart;
        while (slash < end) {
            int next = ByteScan.indexOf(bytes, slash + 1, end, '/');
            int dots = dots(bytes, slash + 1, next);
            if (dots == 0) {
                if (written != slash) {
                    System.arraycopy(bytes, slash, bytes, written, next - slash);
                }
                written += next - slash;
            } else {
                if (dots == 2) {
                    written = Math.max(pathStart, ByteScan.lastIndexOf(bytes, pathStart, written, '/'));
                }
                if (next == end) {
                    bytes[written++] = '/';
                }
            }
            slash = next;
        }
        url.truncate(written);
    }

    /** 1 or 2 for a dot segment, else 0. */
    private static int dots(byte[] bytes, int from, int to) {
        int dots = 0;
        int at = from;
        while (at < to && dots < 2) {
            if (bytes[at] == '.') {
                at++;
            } else if (Escapes.valueAt(bytes, at, to) == '.') {
                at += Escapes.LENGTH;
            } else {
                return 0;
            }
            dots++;
        }
        return at == to ? dots : 0;
    }
}
