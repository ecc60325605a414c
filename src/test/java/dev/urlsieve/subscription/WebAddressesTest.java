package dev.urlsieve.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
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
        assertThat(WebAddresses.authorization(FEED, WebAddresses.redirected(FEED, "../b")))
                .isEqualTo("Basic dXNlcjpzZWNyZXQ=");
        assertThat(WebAddresses.authorization(FEED, WebAddresses.redirected(FEED, "//mirror.example/b")))
                .isNull();
    }
}
