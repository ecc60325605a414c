package dev.urlsieve.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.google.common.primitives.Bytes;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.UrlReader;
import java.util.Arrays;
import java.util.List;

/** URLs as ranges of the bytes they arrived in. Every way in fills one, and a single URL is a batch of one. */
public final class UrlBatch {
    private static final int LEFT_OUT = -1;
    private static final int TYPICAL_URL_BYTES = 64;
    private static final int MAX_FIRST_GUESS = 4096;

    private final byte[] text;
    private final int maxUrlBytes;
    private int[] bounds;
    private int size;
    private int textBytes;
    private String whyLeftOut = "the item is not a string of Unicode text";
    private boolean takesEmptyKeys;

    public UrlBatch(byte[] text, int maxUrlBytes) {
        this(text, maxUrlBytes, Math.min(MAX_FIRST_GUESS, text.length / TYPICAL_URL_BYTES + 1));
    }

    private UrlBatch(byte[] text, int maxUrlBytes, int likelySize) {
        this.text = text;
        this.maxUrlBytes = maxUrlBytes;
        bounds = new int[2 * likelySize];
    }

    /** For items that come with their lengths, so that an empty one is no blank line and can be a key. */
    public static UrlBatch ofFramedItems(byte[] text, int maxUrlBytes, int size) {
        UrlBatch batch = new UrlBatch(text, maxUrlBytes, size);
        batch.takesEmptyKeys = true;
        return batch;
    }

    public static UrlBatch ofOne(byte[] url, int maxUrlBytes) {
        UrlBatch batch = new UrlBatch(url, maxUrlBytes);
        batch.add(0, url.length);
        return batch;
    }

    public static UrlBatch of(List<String> urls, int maxUrlBytes) {
        List<byte[]> items = urls.stream().map(url -> url.getBytes(UTF_8)).toList();
        UrlBatch batch = new UrlBatch(Bytes.concat(items.toArray(byte[][]::new)), maxUrlBytes);
        int at = 0;
        for (byte[] item : items) {
            batch.add(at, at + item.length);
            at += item.length;
        }
        return batch;
    }

    public void add(int from, int to) {
        if (2 * size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * size] = from;
        bounds[2 * size + 1] = to;
        size++;
        textBytes += to - from + 1;
    }

    /** Holds the position of an item, such as a JSON number, that is no text at all. */
    public void addNonText() {
        add(LEFT_OUT, LEFT_OUT);
    }

    /** Makes an item invalid. A batch has one such reason. */
    public void leaveOut(int index, String reason) {
        bounds[2 * index] = LEFT_OUT;
        bounds[2 * index + 1] = LEFT_OUT;
        whyLeftOut = reason;
    }

    public boolean takesEmptyKeys() {
        return takesEmptyKeys;
    }

    public int size() {
        return size;
    }

    /** With one for each item's end, as in a list. */
    public int textBytes() {
        return textBytes;
    }

    public int length(int index) {
        return bounds[2 * index + 1] - bounds[2 * index];
    }

    public <T> T read(int index, UrlReader<T> reader) throws InvalidUrlException {
        int from = bounds[2 * index];
        int to = bounds[2 * index + 1];
        if (from == LEFT_OUT) {
            throw new InvalidUrlException(whyLeftOut);
        }
        if (to - from > maxUrlBytes) {
            throw new InvalidUrlException("the URL is longer than " + maxUrlBytes + " bytes");
        }
        return reader.read(text, from, to);
    }

    /** Points the slice at the item as it was sent. */
    public ByteSlice point(int index, ByteSlice slice) {
        return slice.pointAt(text, bounds[2 * index], bounds[2 * index + 1]);
    }

    /** For an item that the same kind of reader has found valid. */
    public <T> T reread(int index, UrlReader<T> reader) {
        try {
            return read(index, reader);
        } catch (InvalidUrlException e) {
            throw new IllegalStateException("a URL that was valid once is valid always", e);
        }
    }

    /** Differs between batches unless their items are the same, byte for byte. */
    public Fingerprint digest(Hasher128 hasher) {
        HashStream128 hash = hasher.hashStream();
        for (int i = 0; i < size; i++) {
            hash.putInt(length(i)).putBytes(text, Math.max(0, bounds[2 * i]), length(i));
        }
        return Fingerprint.of(hash.get());
    }

    /** The start of an item as it was sent, for a message about it. */
    public String excerpt(int index) {
        int from = bounds[2 * index];
        int length = Math.min(length(index), 1024);
        return from == LEFT_OUT ? "" : Refusal.excerpt(new String(text, from, length, UTF_8));
    }
}
