package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Splitter;
import dev.urlsieve.filter.UrlBatch;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Endless distinct 80-byte URLs that cost next to nothing to make: a fixed page of them, into which each batch
 * stamps its number. The URLs differ in scheme, host length and path shape.
 */
public final class GeneratedUrls {
    public static final int LENGTH = 80;

    public static final String STAMP = "__STAMP_";

    private static final String[] SUFFIXES = {".example", ".invalid", ".test"};

    private final String blanks;
    private final byte[] text;
    private final int[] stampOffsets;

    public GeneratedUrls(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder page = new StringBuilder();
        stampOffsets = new int[count];
        for (int i = 0; i < count; i++) {
            String url = url(i, random);
            stampOffsets[i] = url.indexOf(STAMP);
            page.append(url);
        }
        blanks = page.toString();
        text = blanks.getBytes(US_ASCII);
    }

    /** Eight letters that differ for every batch number. */
    public static long stamp(int batch) {
        long letters = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            letters = letters << 8 | ('a' + (batch >>> (4 * i) & 0xF));
        }
        return letters;
    }

    public int count() {
        return stampOffsets.length;
    }

    /** The URLs with {@link #STAMP} where a batch's number goes. */
    public List<String> blanks() {
        return Splitter.fixedLength(LENGTH).splitToList(blanks);
    }

    /** The URLs end to end, valid until the next call. */
    public byte[] text(int batch) {
        ByteBuffer page = ByteBuffer.wrap(text);
        long stamp = stamp(batch);
        for (int i = 0; i < count(); i++) {
            page.putLong(i * LENGTH + stampOffsets[i], stamp);
        }
        return text;
    }

    public List<String> urls(int batch) {
        return Splitter.fixedLength(LENGTH).splitToList(new String(text(batch), US_ASCII));
    }

    public UrlBatch batch(int batch) {
        UrlBatch urls = new UrlBatch(text(batch), LENGTH);
        for (int i = 0; i < count(); i++) {
            urls.add(i * LENGTH, (i + 1) * LENGTH);
        }
        return urls;
    }

    private static String url(int index, SplittableRandom random) {
        StringBuilder url = new StringBuilder(random.nextInt(8) == 0 ? "http://" : "https://")
                .append(random.nextBoolean() ? "www." : "")
                .append(word(random))
                .append(SUFFIXES[random.nextInt(SUFFIXES.length)])
                .append('/')
                .append(word(random))
                .append('/')
                .append(STAMP)
                .append(random.nextInt(4) == 0 ? "?id=" : "/")
                .append(index);
        while (url.length() < LENGTH) {
            url.append(random.nextBoolean() ? '-' : '/').append(word(random));
        }
        return url.substring(0, LENGTH);
    }

    private static String word(SplittableRandom random) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(3, 13), 'a', 'z' + 1).forEach(word::appendCodePoint);
        return word.toString();
    }
}
