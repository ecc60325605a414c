package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.urlsieve.testing.TestFiles;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag(TestFiles.PUBLIC_DATA)
class PublishedFeedsTest {
    @ParameterizedTest
    @ValueSource(strings = {"adblock", "dnsmasq", "domains", "hosts", "wildcard"})
    void everyFormOfAdAwayCoversAllItsNames(String form) {
        ReadFeed feed = ReadFeed.of(file("adaway-2022." + form + ".txt"));
        Set<String> rules = new HashSet<>(feed.rules());

        assertThat(feed.errors()).isEmpty();
        assertThat(lines("adaway-2022.domains.txt").filter(line -> !line.startsWith("#")))
                .hasSize(7648)
                .allMatch(name -> rules.contains("host " + name) || hasDomainRule(rules, name));
    }

    @Test
    void ofABrowsersListEveryRuleWithoutOptionsLoadsAndNoCosmeticOne() {
        String name = "brave-firstparty.browser-adblock.txt";
        ReadFeed feed = ReadFeed.of(file(name));
        assertThat(feed.rules())
                .containsAll(lines(name)
                        .filter(line -> line.matches("\\|\\|[\\w.-]+/[^$#]+"))
                        .map(line -> "pattern " + Ascii.toLowerCase(line))
                        .toList())
                .hasSizeGreaterThan(300)
                .noneMatch(rule -> rule.contains("#"));
    }

    @Test
    void everyExpressionAndEverySquidGuardUrlLoads() {
        assertThat(ReadFeed.of(file("mmotti.regex.txt"), "scope=regex").rules()).hasSize(14);
        assertThat(ReadFeed.of(file("ut1-games.urls.txt")).rules())
                .hasSize((int) lines("ut1-games.urls.txt").count());
    }

    @Test
    void anAdGuardListKeepsItsExceptionsAndExactHosts() {
        ReadFeed feed = ReadFeed.of(file("perflyst-smarttv.adguard.txt"));

        assertThat(feed.rules()).contains("host lgtvsdp.com", "allow domain hbbtv.zdf.de", "domain api.thetake.com");
        assertThat(feed.skipped()).isEqualTo(4);
    }

    private static boolean hasDomainRule(Set<String> rules, String name) {
        return rules.contains("domain " + name)
                || (name.contains(".") && hasDomainRule(rules, name.substring(name.indexOf('.') + 1)));
    }

    private static Stream<String> lines(String name) {
        return new String(file(name), UTF_8).lines();
    }

    private static byte[] file(String name) {
        return TestFiles.bytes(TestFiles.publicData("blocklists/" + name));
    }
}
