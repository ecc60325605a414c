package dev.urlsieve.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebAddressesTest {
    private static final URI FEED = URI.create("https://user:secret@lists.example/a/feed");

    @ParameterizedTest
    @CsvSource({"http://lists.example/secret, from https to http", "file:///secret, not http", "/a secret, malformed"})
    void refusesARedirectWithoutRepeatingIt(String location, String reason) {
        assertThatThrownBy(() -> WebAddresses.redirected(FEED, location))
                .hasMessageContaining(reason)
                .hasMessageNotContaining("secret");
    }

    @Test
    void onlyTheConfiguredServerIsToldThePassword() {
        assertThat(WebAddresses.authorization(FEED)).isEqualTo("Basic dXNlcjpzZWNyZXQ=");
        assertThat(Stream.of("../b", "https://LISTS.example:443/", "//mirror.example/b", "//lists.example:8443/"))
                .map(location -> WebAddresses.isSameServer(FEED, WebAddresses.redirected(FEED, location)))
                .containsExactly(true, true, false, false);
    }

    /** From RFC 3986, section 5.4. */
    @ParameterizedTest
    @CsvSource({
        "g, /b/c/g",
        "./g, /b/c/g",
        "g/, /b/c/g/",
        "/g, /g",
        "?y, /b/c/d;p?y",
        "g?y, /b/c/g?y",
        "'#s', /b/c/d;p?q",
        "., /b/c/",
        ".., /b/",
        "../g, /b/g",
        "../.., /",
        "../../../g, /g",
        "/./g, /g",
        "g.., /b/c/g..",
        "g/../h, /b/c/h",
        "g?y/../x, /b/c/g?y/../x",
        "/x//y, /x//y",
        "/x?a|b, /x?a%7Cb"
    })
    void resolvesALocation(String location, String target) {
        assertThat(WebAddresses.redirected(URI.create("http://a/b/c/d;p?q"), location))
                .hasToString("http://a" + target);
    }
}
