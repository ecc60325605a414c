package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CanonicalUrlReaderTest {
    private final CanonicalUrlReader reader = new CanonicalUrlReader();

    @ParameterizedTest
    @CsvSource({
        "ftp://u:p@BAD.example..:8443/x?y#z, http://bad.example/x?y",
        "http://[::ffff:192.0.2.1]/, http://192.0.2.1/",
        "http://0xC0000201../, http://192.0.2.1/",
        "http://a.example//dl/./a/%252e%252E/%2574ool.exe, http://a.example/dl/tool.exe",
        "http://a.example/a%2F%2Fb/%%34%31/, http://a.example/a/b/A/",
        "http://a.example/open%3Fid=7%23, http://a.example/open%3Fid=7%23",
        "http://a.example/?id=%2537%26x//../, http://a.example/?id=7&x//../",
        "http://a.example/Caf%c3%a9%0a?, http://a.example/Caf%C3%A9%0A",
        "http://.../,"
    })
    void mergesEverySpellingOfAPage(String input, String canonical) {
        assertThat(Keys.read(reader, input)).isEqualTo(canonical);
    }

    @Test
    void theQuickTestPassesOnlyWhatTheFullParserLeavesAlone() throws InvalidUrlException {
        Random random = new Random(2);
        int passed = 0;
        for (int round = 0; round < 300_000; round++) {
            String url = Keys.awkwardUrl(random);
            byte[] text = url.getBytes(UTF_8);
            if (reader.isCanonicalAlready(text, 0, text.length)) {
                passed++;
                assertThat(reader.canonical(new UrlParser().parse(text, 0, text.length)))
                        .hasToString(url.replaceFirst("^https", "http"));
            }
        }
        assertThat(passed).isGreaterThan(3_000);
    }

    @Test
    void readingTwiceChangesNothing() {
        Random random = new Random(1);
        for (int round = 0; round < 100_000; round++) {
            String url = Keys.awkwardUrl(random);
            String canonical = Keys.read(reader, url);
            if (canonical != null) {
                assertThat(Keys.read(reader, canonical)).as(url).isEqualTo(canonical);
            }
        }
    }
}
