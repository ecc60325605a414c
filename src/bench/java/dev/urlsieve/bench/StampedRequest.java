package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.testing.GeneratedUrls;
import java.nio.ByteBuffer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A request built once, whose URLs are made new in place for each batch. */
final class StampedRequest {
    private static final Pattern STAMP = Pattern.compile(GeneratedUrls.STAMP);

    private final ByteBuffer bytes;
    private final int[] stampOffsets;

    StampedRequest(String request) {
        bytes = ByteBuffer.allocateDirect(request.length()).put(request.getBytes(ISO_8859_1));
        stampOffsets =
                STAMP.matcher(request).results().mapToInt(MatchResult::start).toArray();
    }

    ByteBuffer forBatch(int number) {
        long stamp = GeneratedUrls.stamp(number);
        for (int offset : stampOffsets) {
            bytes.putLong(offset, stamp);
        }
        return bytes.clear();
    }
}
