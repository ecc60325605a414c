package dev.urlsieve.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.RawRequest;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopbackGuardTest extends ApiTest {
    @ParameterizedTest
    @CsvSource({
        "localhost:8080, , 200",
        "127.0.0.1, , 200",
        "[::1]:8080, http://[::1]:8080, 200",
        "rebound.example:8080, , 403",
        "localhost.rebound.example, , 403",
        "127.0.0.1.rebound.example, , 403",
        "localhost:8080, https://page.example, 403",
        "localhost:8080, http://localhost:3000, 403",
        "localhost:8080, null, 403"
    })
    void withNoKeysOnlyLocalCallersGetIn(String host, String origin, int status) throws IOException {
        String secondHeader = origin == null ? "Accept: */*" : "Origin: " + origin;

        assertThat(RawRequest.exchange(port, "GET " + path("stats"), "Host: " + host, secondHeader))
                .startsWith("HTTP/1.1 " + status);
    }
}
