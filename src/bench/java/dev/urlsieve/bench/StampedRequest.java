package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.urlsieve.testing.GeneratedUrls;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/** A request built once, whose URLs are made new in place for each batch. */
final class StampedRequest {
    private final ByteBuffer bytes;
    private final int[] stampOffsets;

    StampedRequest(GeneratedUrls page, Function<List<String>, String> frame) {
        List<String> urls = page.urls(0);
        String request = frame.apply(urls);
        bytes = ByteBuffer.allocateDirect(request.length()).put(request.getBytes(US_ASCII));
        stampOffsets = new int[urls.size()];
        int at = 0;
        for (int i = 0; i < urls.size(); i++) {
            at = request.indexOf(urls.get(i), at);
            stampOffsets[i] = at + page.stampOffset(i);
        }
    }

    ByteBuffer forBatch(int number) {
        long stamp = GeneratedUrls.stamp(number);
        for (int offset : stampOffsets) {
            bytes.putLong(offset, stamp);
        }
        return bytes.clear();
    }
}
