package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;

final class Keys {
    private static final String[] STARTS = {"http://", "https://", "https://", "HTTP://", "ftp://", "//", "", "ws:"};
    private static final String[] HOSTS = {
        "a.example",
        "a.example",
        "a-b.example",
        "A.example",
        "a.example.",
        "a.0x1f",
        "1.2.3.4",
        "0x7f.1",
        "a.1b",
        "a",
        "u:p%7e@a.example",
        "a.example:80",
        "a.example:81",
        "[::1]",
        "xn--a.example",
        "é.example",
        "a..b",
        "-",
        "1.."
    };
    private static final String[] PIECES = {
        "/", "/", "/", ".", "..", "%2e", "%2E", "%", "%25", "%41", "%2f", "%2F", "%C3", "4", "1", "?", "&", "=", ";",
        "#", "\\", "a", "b", "abcdefg", "utm_x=1", ";sid=1", "%75tm_", "é", " ", "\t"
    };

    private Keys() {}

    /** Returns null for an invalid URL. */
    static String read(UrlReader<?> reader, String url) {
        // With neighbours, which a scan that overruns would take for part of the URL.
        byte[] text = ("/" + url + "./#").getBytes(UTF_8);
        try {
            return reader.read(text, 1, text.length - 3).toString();
        } catch (InvalidUrlException e) {
            return null;
        }
    }

    /** Text that is dense in what parsers get wrong. */
    static String awkwardUrl(Random random) {
        StringBuilder url = new StringBuilder(pick(STARTS, random)).append(pick(HOSTS, random));
        url.append(random.nextInt(8) == 0 ? "" : "/");
        for (int pieces = random.nextInt(9); pieces > 0; pieces--) {
            url.append(random.nextInt(8) == 0 ? String.valueOf((char) random.nextInt(128)) : pick(PIECES, random));
        }
        return url.toString();
    }

    private static String pick(String[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }
}
