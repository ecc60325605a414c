package dev.urlsieve.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.urlsieve.subscription.FeedSpec;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

class FeedSettingsTest {
    record Feeds(List<FeedSpec> specs) {}

    @EnableConfigurationProperties(Settings.class)
    @Import(MisspeltSettings.class)
    static class OnlySettings {
        @Bean
        Feeds feeds(Settings settings) {
            return new Feeds(settings.checkedFeeds());
        }
    }

    @Test
    void theIntervalIsAnHourUnlessSet() {
        startWith(
                        "blacklist.feeds.a.url=https://lists.example/a blacklist.feeds.b.file=b blacklist.feeds.b.interval=5m")
                .run(context -> assertThat(context.getBean(Feeds.class).specs())
                        .extracting(FeedSpec::interval)
                        .containsExactlyInAnyOrder(Duration.ofHours(1), Duration.ofMinutes(5)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            blacklist.feeds.a.ulr=https://lists.example/secret           | no such setting: urlsieve.filters.blacklist.feeds.a.ulr
            blacklist.feed.a.url=https://lists.example/secret            | no such setting: urlsieve.filters.blacklist.feed.a.url
            blacklist.feeds.a=https://lists.example/secret               | feeds.a is a group of settings
            blacklist.feeds=https://lists.example/secret                 | feeds is a group of settings
            blacklist.feeds.a.url=ftp://lists.example/secret             | http or https
            blacklist.feeds.a.url=https://lists.example/{secret}         | url is malformed
            blacklist.feeds.a.interval=1h                                | either url or file
            blacklist.feeds.a.file=a blacklist.feeds.a.url=http://secret | either url or file
            blacklist.feeds.a.file=a blacklist.feeds.a.interval=60       | interval must be from
            blacklist.feeds.a.file=a blacklist.feeds.a.max-shrink=50     | max-shrink must be
            blacklist.feeds.a.file=a blacklist.feeds.a.scope=site        | scope must be
            blacklist.feeds.a.file=a blacklist.feeds.a.headers.K=secret  | headers can't apply
            blacklist.feeds.a.url=http://a blacklist.feeds.a.headers.Host=secret | can't be set
            blacklist.feeds.manual.file=a                                | name must match
            seen.feeds.a.url=https://lists.example/secret                | Only a blacklist
            """)
    void aBadSettingStopsTheStartWithoutShowingTheAddress(String settings, String message) {
        startWith(settings)
                .run(context -> assertThat(Throwables.getStackTraceAsString(context.getStartupFailure()))
                        .contains(message)
                        .doesNotContain("secret"));
    }

    private static ApplicationContextRunner startWith(String settings) {
        return new ApplicationContextRunner()
                .withInitializer(new ConfigDataApplicationContextInitializer())
                .withUserConfiguration(OnlySettings.class)
                .withPropertyValues(Stream.of(settings.split(" "))
                        .map(setting -> "urlsieve.filters." + setting)
                        .toArray(String[]::new));
    }
}
