package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import java.util.List;
import java.util.stream.IntStream;

public final class Batches {
    public static final int MAX_URL_BYTES = 32 * 1024;

    private Batches() {}

    public static UrlBatch of(String... urls) {
        return of(List.of(urls));
    }

    public static UrlBatch of(List<String> urls) {
        UrlBatch batch = new UrlBatch(String.join("", urls).getBytes(UTF_8), MAX_URL_BYTES);
        int at = 0;
        for (String url : urls) {
            int length = url.getBytes(UTF_8).length;
            batch.add(at, at + length);
            at += length;
        }
        return batch;
    }

    public static List<String> numbered(String host, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "https://" + host + ".example/" + i)
                .toList();
    }

    /** One character an item: 1, 0 or -. */
    public static String symbols(Answers answers) {
        StringBuilder symbols = new StringBuilder();
        for (int i = 0; i < answers.size(); i++) {
            symbols.append("01-".charAt(answers.get(i)));
        }
        return symbols.toString();
    }
}
