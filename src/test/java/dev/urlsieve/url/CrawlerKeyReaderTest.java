package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.urlsieve.testing.TestFiles;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrawlerKeyReaderTest {
    private static final ParamNames TRACKERS = new ParamNames(List.of("utm_*", "gclid", "sid"));

    private final CrawlerKeyReader standard = new CrawlerKeyReader(false, false, ParamNames.NONE);
    private final CrawlerKeyReader dropping = new CrawlerKeyReader(false, false, TRACKERS);
    private final CrawlerKeyReader everything = new CrawlerKeyReader(true, true, TRACKERS);

    @TestFactory
    Stream<DynamicTest> cases() {
        return TestFiles.json(TestFiles.resource("cases/crawler-keys.json"))
                .valueStream()
                .map(it -> dynamicTest(
                        it.get("input").asString(),
                        () -> assertThat(Keys.read(standard, it.get("input").asString()))
                                .isEqualTo(it.get("key").stringValue(null))));
    }

    @ParameterizedTest
    @CsvSource({
        "/?utm_source=x&a=1&GCLID=2&b, /?a=1&b",
        "/?utm_source=x, /",
        "/?, /?",
        "/?gclid2=1&xutm_a=2&a=gclid, /?gclid2=1&xutm_a=2&a=gclid",
        "/a;SID=1;v=2/b;sid=3?sid, /a;v=2/b",
        "/a;sid/sid=1, /a;sid/sid=1",
        "/a/..;sid=1/b, /b",
        "/?%75tm_a=100%&b=%41, /?b=A"
    })
    void dropsParameters(String input, String key) {
        assertThat(Keys.read(dropping, "http://a.example" + input)).isEqualTo("http://a.example" + key);
    }

    @Test
    void sortsByNameOnlyAndKeepsTheFragment() {
        assertThat(Keys.read(everything, "http://a.example/?b=2&a1=0&a=9&b=1&a#%7eTop"))
                .isEqualTo("http://a.example/?a=9&a&a1=0&b=2&b=1#~Top");
    }

    @ParameterizedTest
    @CsvSource({
        "../a.html, relative",
        "?page=2.0, relative",
        "localhost:8080/a, no scheme",
        "12345, no scheme",
        "etc., no scheme",
        "com.example.app://open, scheme is not",
        "file:///etc/hosts, scheme is not",
        "someone@example.com, e-mail",
        "'\"https://example.com/\"', quotation",
        "http://1.2.3.4.5/, IPv4",
        "http://[1::2::3]/, IPv6",
        "http://a.example:8o/, port",
        "http://café.example/, UTF-8"
    })
    void saysWhyTextIsInvalid(String input, String reason) {
        byte[] text = input.getBytes(ISO_8859_1);
        assertThatThrownBy(() -> standard.read(text, 0, text.length)).hasMessageContaining(reason);
    }

    @Test
    void theQuickTestPassesOnlyWhatTheFullParserLeavesAlone() throws InvalidUrlException {
        Random random = new Random(1);
        int passed = 0;
        for (int round = 0; round < 300_000; round++) {
            String url = Keys.awkwardUrl(random);
            byte[] text = url.getBytes(UTF_8);
            for (CrawlerKeyReader reader : List.of(standard, everything)) {
                if (reader.isKeyAlready(text, 0, text.length)) {
                    passed++;
                    assertThat(reader.readInFull(text, 0, text.length)).hasToString(url);
                }
            }
        }
        assertThat(passed).isGreaterThan(10_000);
    }

    @Test
    void normalisingTwiceChangesNothing() {
        Random random = new Random(2);
        for (int round = 0; round < 100_000; round++) {
            String url = Keys.awkwardUrl(random);
            for (CrawlerKeyReader reader : List.of(standard, dropping, everything)) {
                String key = Keys.read(reader, url);
                if (key != null) {
                    assertThat(Keys.read(reader, key)).as(url).isEqualTo(key);
                }
            }
        }
    }
}
