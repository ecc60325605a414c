package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.testing.GeneratedUrls;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.ParamNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Where the URLs of a load come from. Each connection sends a few pages over and over, with new stamps. */
interface Pages {
    /** Several, so that no branch predictor can learn one by heart. */
    int perConnection();

    /** One character for each byte, with a {@link GeneratedUrls#STAMP} in each URL. */
    List<String> page(int number, int size);

    static Pages generated(long firstSeed) {
        return new Pages() {
            @Override
            public int perConnection() {
                return 4;
            }

            @Override
            public List<String> page(int number, int size) {
                return new GeneratedUrls(size, firstSeed + number).blanks();
            }
        };
    }

    /** A list's valid, distinct URLs as they are written, but with the stamp as the host's first label. */
    static Pages of(Path list, int urlsInARound) throws IOException {
        CrawlerKeyReader reader = new CrawlerKeyReader(false, false, ParamNames.NONE);
        Map<String, String> byKey = new LinkedHashMap<>();
        for (String line : Files.readAllLines(list, ISO_8859_1)) {
            String url = line.replaceFirst("^\\s*([A-Za-z]+://)?", "$0" + GeneratedUrls.STAMP + ".");
            try {
                byKey.putIfAbsent(
                        reader.read(url.getBytes(ISO_8859_1), 0, url.length()).toString(), url);
            } catch (InvalidUrlException expected) {
                // The peer would have no such error to match.
            }
        }
        List<String> urls = new ArrayList<>(byKey.values());
        Collections.shuffle(urls, new Random(1));
        return new Pages() {
            @Override
            public int perConnection() {
                return urls.size() / urlsInARound;
            }

            @Override
            public List<String> page(int number, int size) {
                return urls.subList(number * size, (number + 1) * size);
            }
        };
    }
}
