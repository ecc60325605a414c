package dev.urlsieve.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ForgottenSitesTest {
    private static final List<String> SITE = List.of("a.example");

    @Test
    void aRequestThatComesAgainForgetsNothingMoreForFiveMinutes() {
        long now = Integer.MAX_VALUE - 10;
        ForgottenSites first = ForgottenSites.NONE.with(SITE, ForgottenSites.salt(7, now));

        assertThat(first.with(SITE, ForgottenSites.salt(7, now + 299_000))).isEqualTo(first);
        assertThat(first.with(SITE, ForgottenSites.salt(7, now + 301_000))).isNotEqualTo(first);
        assertThat(first.with(SITE, ForgottenSites.salt(8, now))).isNotEqualTo(first);
    }
}
