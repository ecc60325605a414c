package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.urlsieve.bytes.ByteScan;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds the URL inside one of a well-known redirector, proxy or archive. They are listed in wrappers.txt. */
final class Wrappers {
    private record Wrapper(String host, String path, WrapperEncoding encoding, Pattern finder) {
        private static final Pattern COUNTRY_SUFFIX = Pattern.compile("com|cat|(com?\\.)?[a-z]{2}");

        boolean covers(String otherHost) {
            String dotted = "." + otherHost;
            if (!host.endsWith(".*")) {
                return dotted.endsWith("." + host);
            }
            String name = "." + StringUtils.chop(host);
            return COUNTRY_SUFFIX
                    .matcher(StringUtils.substringAfterLast(dotted, name))
                    .matches();
        }
    }

    private static final List<Wrapper> ALL = load();
    private static final int MARK_BITS = 12;
    private static final long FOUR_BYTES = 0xFFFF_FFFFL;

    /** Hashes of each wrapper's first four bytes of path or, if it takes any path, its last eight of host. */
    private static final boolean[] MARKS = marks();

    private Wrappers() {}

    /** A test that is quick enough for every URL. It may say yes wrongly. */
    static boolean mightWrap(CanonicalUrl url) {
        return MARKS[slot(ByteScan.word(url.bytes, url.pathStart) & FOUR_BYTES)]
                || (url.pathStart >= Long.BYTES && MARKS[slot(ByteScan.word(url.bytes, url.pathStart - Long.BYTES))]);
    }

    /** The texts that this URL holds in place of another. They may be no URLs. */
    static List<String> unwrap(CanonicalUrl url) {
        String host = url.host();
        String path = url.pathAndQuery();
        return ALL.stream()
                .filter(wrapper -> path.startsWith(wrapper.path) && wrapper.covers(host))
                .flatMap(wrapper -> wrapper.finder
                        .matcher(host + url.afterHostAsWritten())
                        .results()
                        .map(found -> wrapper.encoding.decode(found.group(1))))
                .distinct()
                .toList();
    }

    private static int slot(long bytes) {
        return (int) ((bytes * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - MARK_BITS));
    }

    private static boolean[] marks() {
        boolean[] marks = new boolean[1 << MARK_BITS];
        for (Wrapper wrapper : ALL) {
            long bytes = wrapper.path.equals("/")
                    ? ByteScan.word(wrapper.host.getBytes(ISO_8859_1), wrapper.host.length() - Long.BYTES)
                    : ByteScan.word(wrapper.path.getBytes(ISO_8859_1), 0) & FOUR_BYTES;
            marks[slot(bytes)] = true;
        }
        return marks;
    }

    private static List<Wrapper> load() {
        try (InputStream file = requireNonNull(Wrappers.class.getResourceAsStream("wrappers.txt"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(StringUtils::split)
                    .map(fields -> new Wrapper(
                            fields[0],
                            fields[1],
                            WrapperEncoding.valueOf(
                                    fields[2].toUpperCase(Locale.ROOT).replace('-', '_')),
                            Pattern.compile(fields[3])))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
