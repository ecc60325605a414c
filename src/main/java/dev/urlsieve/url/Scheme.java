package dev.urlsieve.url;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

enum Scheme {
    HTTPS(443),
    HTTP(80),
    FTP(21),
    WS(80),
    WSS(443);

    private static final Scheme[] ALL = values();

    final int defaultPort;
    final String prefix = name().toLowerCase(Locale.ROOT) + "://";

    Scheme(int defaultPort) {
        this.defaultPort = defaultPort;
    }

    static @Nullable Scheme named(byte[] text, int from, int to) {
        for (Scheme scheme : ALL) {
            if (scheme.isNamed(text, from, to)) {
                return scheme;
            }
        }
        return null;
    }

    private boolean isNamed(byte[] text, int from, int to) {
        if (to - from != name().length()) {
            return false;
        }
        for (int i = from; i < to; i++) {
            if (Ascii.toLowerCase(text[i]) != prefix.charAt(i - from)) {
                return false;
            }
        }
        return true;
    }
}
