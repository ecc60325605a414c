package dev.urlsieve.storage.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.urlsieve.filter.FilterDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The magic number and format version that begin each of our files. */
public enum FileType {
    DEFINITION("USVDEFIN"),
    SNAPSHOT("USVSNAPS"),
    JOURNAL("USVJOURN"),
    BACKUP("USVBACKP");

    public static final int HEADER_BYTES = 12;

    private static final int MAGIC_BYTES = 8;

    private final String magic;

    FileType(String magic) {
        this.magic = magic;
    }

    public byte[] header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .put(magic.getBytes(US_ASCII))
                .putInt(FilterDefinition.FORMAT)
                .array();
    }

    public void readHeader(InputStream in) throws IOException {
        byte[] header = in.readNBytes(HEADER_BYTES);
        if (header.length < HEADER_BYTES || !Arrays.equals(header, 0, MAGIC_BYTES, header(), 0, MAGIC_BYTES)) {
            throw new StreamCorruptedException("it doesn't begin with " + magic);
        }
        int version = ByteBuffer.wrap(header).getInt(MAGIC_BYTES);
        if (version < 1 || version > FilterDefinition.FORMAT) {
            throw new StreamCorruptedException(
                    "it has format version " + version + ", and this release reads up to " + FilterDefinition.FORMAT);
        }
    }
}
