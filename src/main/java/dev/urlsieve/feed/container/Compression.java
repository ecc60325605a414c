package dev.urlsieve.feed.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.filter.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.XZInputStream;

/** The kinds of compression, each known by its first bytes. */
public enum Compression {
    GZIP("\u001F\u008B", 2),
    /** Its own signature is letters, so the first block's is asked for too. */
    BZIP2("BZh[1-9]1AY&SY", 10),
    XZ("\u00FD7zXZ\0", 6),
    /** The second is a skippable frame, with which pzstd begins. */
    ZSTD("\\(\u00B5/\u00FD|P\\*M\u0018", 4);

    /** A server may compress a compressed file once more on its way. */
    private static final int MAX_LAYERS = 2;

    /** Enough for xz -9. */
    private static final int MAX_XZ_KIB = 66 * 1024;

    private static final int BUFFER_BYTES = 1 << 16;

    private final Pattern signature;
    private final int signatureBytes;

    Compression(String signature, int signatureBytes) {
        this.signature = Pattern.compile(signature);
        this.signatureBytes = signatureBytes;
    }

    /** Takes off whatever compression there is. */
    public static InputStream unpack(InputStream in, LongConsumer memory) throws IOException {
        InputStream unpacked = in;
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            unpacked = unpackOnce(unpacked, List.of(values()), memory);
        }
        return unpacked;
    }

    public static InputStream gunzip(InputStream in) throws IOException {
        return unpackOnce(in, List.of(GZIP), bytes -> {});
    }

    static boolean begins(PushbackInputStream in) throws IOException {
        return of(in, List.of(values())) != null;
    }

    static PushbackInputStream peekable(InputStream in) {
        return new PushbackInputStream(in, BZIP2.signatureBytes);
    }

    private static InputStream unpackOnce(InputStream packed, List<Compression> kinds, LongConsumer memory)
            throws IOException {
        PushbackInputStream in = peekable(packed);
        Compression kind = of(in, kinds);
        return kind == null ? in : kind.open(new BufferedInputStream(in, BUFFER_BYTES), memory);
    }

    /** It reads no further than it must, since the stream may be a pipe with one short line in it. */
    private static @Nullable Compression of(PushbackInputStream in, List<Compression> kinds) throws IOException {
        for (Compression kind : kinds) {
            Matcher start = kind.signature.matcher(peek(in, 2));
            if ((start.matches() || start.hitEnd())
                    && kind.signature.matcher(peek(in, kind.signatureBytes)).matches()) {
                return kind;
            }
        }
        return null;
    }

    private static String peek(PushbackInputStream in, int count) throws IOException {
        byte[] start = in.readNBytes(count);
        in.unread(start);
        return new String(start, ISO_8859_1);
    }

    private InputStream open(InputStream in, LongConsumer memory) throws IOException {
        return switch (this) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case ZSTD -> new ZstdCompressorInputStream(in);
            case XZ ->
                new XZInputStream(in, MAX_XZ_KIB, true, new ArrayCache() {
                    @Override
                    public byte[] getByteArray(int size, boolean fillWithZeros) {
                        try {
                            memory.accept(size);
                        } catch (Refusal refusal) {
                            throw new Refusal(
                                    refusal.kind(),
                                    "There is no memory for this xz file's dictionary of %d MiB. Pack it at a lower level, or raise -Xmx."
                                            .formatted(size >> 20));
                        }
                        return new byte[size];
                    }
                });
        };
    }
}
