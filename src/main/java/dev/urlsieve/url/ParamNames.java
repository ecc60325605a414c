package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Names of parameters, matched in any letter case and whether or not they are escaped. One that ends in {@code *}
 * matches every name that begins with the rest.
 */
public final class ParamNames {
    public static final ParamNames NONE = new ParamNames(List.of());

    /** Whether ";" parts a query's parameters as "&" does. */
    final boolean endAtSemicolon;

    private final byte[][] patterns;

    public ParamNames(List<String> patterns) {
        this(patterns, true);
    }

    public ParamNames(List<String> patterns, boolean endAtSemicolon) {
        this.endAtSemicolon = endAtSemicolon;
        this.patterns = patterns.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    boolean isEmpty() {
        return patterns.length == 0;
    }

    boolean matches(byte[] text, int from, int to) {
        for (byte[] pattern : patterns) {
            if (matches(pattern, text, from, to)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(byte[] pattern, byte[] text, int from, int to) {
        boolean isPrefix = pattern[pattern.length - 1] == '*';
        int at = from;
        for (int i = 0; i < pattern.length - (isPrefix ? 1 : 0); i++) {
            if (at == to) {
                return false;
            }
            int escaped = Escapes.valueAt(text, at, to);
            if (Ascii.toLowerCase(escaped < 0 ? text[at] : (byte) escaped) != Ascii.toLowerCase(pattern[i])) {
                return false;
            }
            at += escaped < 0 ? 1 : Escapes.LENGTH;
        }
        return isPrefix || at == to;
    }
}
