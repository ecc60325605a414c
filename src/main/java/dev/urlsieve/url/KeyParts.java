package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.ByteSlice;

/** Finds the parts of a crawler's key, which has one spelling. */
public final class KeyParts {
    private KeyParts() {}

    /** Without a user, a port or a closing dot. */
    public static ByteSlice host(ByteSlice key) {
        byte[] text = key.array();
        int to = key.from() + key.length();
        int start = Math.min(to, ByteScan.indexOf(text, key.from(), to, ':') + "://".length());
        int path = ByteScan.indexOf(text, start, to, '/');
        int user = ByteScan.indexOf(text, start, path, '@');
        start = user < path ? user + 1 : start;
        int end = ByteScan.indexOf(
                text, start < path && text[start] == '[' ? ByteScan.indexOf(text, start, path, ']') : start, path, ':');
        return new ByteSlice().pointAt(text, start, end > start && text[end - 1] == '.' ? end - 1 : end);
    }

    public static String host(String key) {
        byte[] text = key.getBytes(UTF_8);
        return host(new ByteSlice().pointAt(text, 0, text.length)).toString();
    }
}
