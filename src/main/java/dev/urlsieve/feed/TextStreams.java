package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Opens an upload as UTF-8 bytes. */
public final class TextStreams {
    private static final int GZIP_SIGNATURE_BYTES = 2;

    private TextStreams() {}

    /** Gzip is known by its first bytes. A byte order mark names the encoding, else {@code declared} does. */
    public static InputStream open(InputStream upload, Charset declared) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(unpacked(upload))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : declared;
        if (charset.equals(UTF_8)) {
            return text;
        }
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(text, charset.newDecoder()))
                .setCharset(UTF_8)
                .get();
    }

    public static InputStream unpacked(InputStream upload) throws IOException {
        PushbackInputStream in = new PushbackInputStream(upload, GZIP_SIGNATURE_BYTES);
        byte[] start = in.readNBytes(GZIP_SIGNATURE_BYTES);
        in.unread(start);
        if (!GzipCompressorInputStream.matches(start, start.length)) {
            return in;
        }
        return GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .get();
    }
}
