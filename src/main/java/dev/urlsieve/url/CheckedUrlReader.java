package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an item of a blacklist's check, and finds the other URLs that it stands for. Not thread-safe. */
public final class CheckedUrlReader implements UrlReader<CanonicalUrl> {
    /** Bounds both the depth of wrappers and their number. */
    public static final int MAX_OTHERS = 8;

    /** A URL inside a wrapper, or else a defanged item as it stands. */
    public record Other(CanonicalUrl url, boolean isUnwrapped) {}

    private final CanonicalUrlReader reader = new CanonicalUrlReader();
    private final List<Other> others = new ArrayList<>();

    @Override
    public CanonicalUrl read(byte[] text, int from, int to) throws InvalidUrlException {
        if (!others.isEmpty()) {
            others.clear();
        }
        CanonicalUrl url = reader.ifCanonical(text, from, to);
        if (url == null) {
            url = Defanged.mightBe(text, from, to) ? readDefanged(text, from, to) : reader.readInFull(text, from, to);
        }
        if (Wrappers.mightWrap(url)) {
            unwrap(url);
        }
        return url;
    }

    /** Of the last item that was read. An inner URL comes after the one that wraps it. */
    public List<Other> others() {
        return others;
    }

    /** The text as it stands counts too, or {@code /blocked/[.][.]/x} would climb out of a folder that it never leaves. */
    private CanonicalUrl readDefanged(byte[] text, int from, int to) throws InvalidUrlException {
        String written = new String(text, from, to - from, ISO_8859_1).trim();
        String restored = Defanged.restore(text, from, to);
        CanonicalUrl literal = restored.equals(written) ? null : readIfUrl(written);
        if (literal != null) {
            others.add(new Other(literal, false));
            unwrap(literal);
        }
        return reader.read(restored.getBytes(ISO_8859_1), 0, restored.length());
    }

    private void unwrap(CanonicalUrl wrapper) throws InvalidUrlException {
        for (String text : Wrappers.unwrap(wrapper)) {
            // A browser takes a space for part of the URL, so here it must not make the URL invalid.
            CanonicalUrl inner = readIfUrl(text.trim().replace(" ", "%20").replaceAll("[\t\r\n]", ""));
            if (inner != null) {
                if (others.size() >= MAX_OTHERS) {
                    throw new InvalidUrlException("the URL wraps more than " + MAX_OTHERS + " others");
                }
                others.add(new Other(inner, true));
                unwrap(inner);
            }
        }
    }

    private static @Nullable CanonicalUrl readIfUrl(String text) {
        try {
            return new CanonicalUrlReader().read(text.getBytes(ISO_8859_1), 0, text.length());
        } catch (InvalidUrlException leadsNowhere) {
            return null;
        }
    }
}
