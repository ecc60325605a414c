package dev.urlsieve.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.Defanged;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** The different links of one text. What no browser could open is left out, so that it blocks nothing. */
public final class Links {
    /** A long base address could otherwise be repeated for every link. */
    private static final int MAX_GROWTH = 16;

    private static final int SPARE_CHARS = 64 * 1024;
    private static final long BYTES_A_CHAR = 16;
    private static final long BYTES_A_LINK = 400;
    private static final CharMatcher IGNORED = CharMatcher.anyOf("\t\r\n");

    private final Map<String, Link> byUrl = new LinkedHashMap<>();
    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private final LongConsumer memory;
    private long charsLeft;

    private Links(String text, LongConsumer memory) {
        this.memory = memory;
        charsLeft = SPARE_CHARS + (long) MAX_GROWTH * text.length();
        memory.accept(BYTES_A_CHAR * text.length());
    }

    /**
     * In the order of the text, with the guesses last. Plain text may be Markdown.
     *
     * @param memory is told what the work takes, and may refuse
     */
    public static List<Link> in(String text, boolean isHtml, LongConsumer memory) {
        Links links = new Links(text, memory);
        if (isHtml) {
            HtmlLinks.find(text, links, memory);
        } else {
            TextLinks.findInMarkdown(text, links);
        }
        return links.byUrl.values().stream()
                .sorted(Comparator.comparing(Link::isGuess))
                .toList();
    }

    void charge(int chars) {
        charsLeft -= chars;
        if (charsLeft < 0) {
            throw Refusal.tooLarge("Written out, the links are over " + MAX_GROWTH + " times as long as the text.");
        }
    }

    void add(String text, String address, boolean isGuess) {
        charge(address.length());
        String url = IGNORED.removeFrom(address.trim()).replace(" ", "%20");
        Link known = byUrl.get(url);
        if (known == null ? isReadable(url) : known.isGuess() && !isGuess) {
            memory.accept(BYTES_A_LINK + 4L * url.length());
            byUrl.put(url, new Link(text, url, isGuess));
        }
    }

    private boolean isReadable(String url) {
        byte[] bytes = url.getBytes(UTF_8);
        return Stream.of(bytes, Defanged.restore(bytes, 0, bytes.length).getBytes(ISO_8859_1))
                .anyMatch(reading -> {
                    try {
                        reader.read(reading, 0, reading.length);
                        return true;
                    } catch (InvalidUrlException e) {
                        return false;
                    }
                });
    }
}
