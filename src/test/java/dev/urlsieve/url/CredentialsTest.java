package dev.urlsieve.url;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest {
    @ParameterizedTest
    @CsvSource({
        "https://user:secret@a.example/x, https://a.example/x",
        "HTTP:\\\\us@er:se@cret@a.example, HTTP:\\\\a.example",
        "redis://:secret@a.example, redis://a.example",
        "user:secret@a.example/x, a.example/x",
        "alice@a.example, alice@a.example",
        "https://a.example/@name?to=b@c, https://a.example/@name?to=b@c"
    })
    void removesUserNameAndPassword(String url, String without) {
        assertThat(Credentials.removeFrom(url)).isEqualTo(without);
    }
}
