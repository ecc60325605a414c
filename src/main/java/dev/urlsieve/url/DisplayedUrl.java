package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.bytes.ByteBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL as a browser's address bar shows it. */
public final class DisplayedUrl {
    private static final Pattern PUNYCODE = Pattern.compile("xn--[a-z0-9-]++");

    private DisplayedUrl() {}

    /** With its international names and its escapes decoded. */
    public static String of(String url) {
        byte[] text = PUNYCODE.matcher(url)
                .replaceAll(label -> Matcher.quoteReplacement(InternationalNames.toUnicode(label.group())))
                .getBytes(UTF_8);
        ByteBuilder decoded = new ByteBuilder();
        Escapes.decodeFully(text, 0, text.length, decoded);
        return new String(decoded.array(), 0, decoded.length(), UTF_8);
    }
}
