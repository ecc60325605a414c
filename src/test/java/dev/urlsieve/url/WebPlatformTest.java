package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.TestFiles;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The URL Standard's own vectors, from web-platform-tests. docs/urls.md explains the departures. */
@Tag(TestFiles.PUBLIC_DATA)
class WebPlatformTest {
    private static final Pattern OUR_SCHEME = Pattern.compile("(?is)[\\x00- ]*(https?|ftp|wss?):(.*)");
    private static final Pattern TWO_SLASHES = Pattern.compile("(?s)[/\\\\]{2}.*");

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void absoluteUrlsOfOurSchemes() {
        List<JsonNode> vectors = vectors("wpt-urltestdata.json").stream()
                .filter(WebPlatformTest::isAbsoluteAndOurs)
                .toList();
        for (JsonNode vector : vectors) {
            String input = vector.get("input").asString();
            softly.assertThat(href(input))
                    .as(input)
                    .isEqualTo(vector.path("href").stringValue(null));
        }
        softly.assertAll();
        assertThat(vectors).hasSizeGreaterThan(400);
        System.out.println("URL vectors: " + vectors.size());
    }

    @Test
    void internationalNames() {
        List<JsonNode> vectors = vectors("wpt-toascii.json");
        for (JsonNode vector : vectors) {
            String input = vector.get("input").asString();
            String host = vector.get("output").stringValue(null);
            softly.assertThat(href("https://" + input + "/x"))
                    .as(input)
                    .isEqualTo(host == null ? null : "https://" + host + "/x");
        }
        softly.assertAll();
        assertThat(vectors).hasSizeGreaterThan(80);
        System.out.println("Name vectors: " + vectors.size());
    }

    private static List<JsonNode> vectors(String file) {
        return TestFiles.json(TestFiles.publicData("vectors/" + file))
                .valueStream()
                .filter(JsonNode::isObject)
                .toList();
    }

    /** Against a base of the same scheme, {@code http:foo} is relative. */
    private static boolean isAbsoluteAndOurs(JsonNode vector) {
        Matcher url = OUR_SCHEME.matcher(vector.get("input").asString().replaceAll("[\t\n\r]", ""));
        if (!url.matches()) {
            return false;
        }
        String scheme = url.group(1) + ":";
        boolean sameSchemeAsBase = vector.get("base").asString("").regionMatches(true, 0, scheme, 0, scheme.length());
        return !sameSchemeAsBase || TWO_SLASHES.matcher(url.group(2)).matches();
    }

    private static String href(String input) {
        byte[] text = input.getBytes(UTF_8);
        try {
            return new UrlParser().parse(text, 0, text.length).toString();
        } catch (InvalidUrlException e) {
            return null;
        }
    }
}
