package dev.urlsieve.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.urlsieve.feed.container.Allowance;
import dev.urlsieve.testing.LocalSite;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only this test's own servers on loopback are ever connected to. Names are resolved by a stand-in. */
class AddressGuardTest {
    private final Map<String, List<String>> names = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "127.9.9.9, false",
        "0.0.0.0, false",
        "10.0.0.1, false",
        "172.31.255.255, false",
        "192.168.0.1, false",
        "169.254.1.1, false",
        "100.64.0.1, false",
        "224.0.0.1, false",
        "255.255.255.255, false",
        "::1, false",
        "::, false",
        "fd00::1, false",
        "fe80::1, false",
        "fec0::1, false",
        "::ffff:127.0.0.2, false",
        "64:ff9b::a00:1, false",
        "2002:a00:1::, false",
        "10.1.2.3, true",
        "172.32.0.1, true",
        "203.0.113.1, true",
        "2001:db8::1, true",
        "64:ff9b::cb00:7101, true"
    })
    void onlyPublicAndAllowedAddressesArePermitted(String address, boolean isPermitted) {
        assertThat(guard("10.1.0.0/16").permits(InetAddresses.forString(address)))
                .isEqualTo(isPermitted);
    }

    @Test
    void loopbackIsRefusedByDefaultHoweverItIsNamed() throws IOException {
        try (LocalSite site = new LocalSite()) {
            names.put("lists.example", List.of("127.0.0.1"));
            for (String host : List.of("127.0.0.1", "lists.example", "[::ffff:127.0.0.1]")) {
                assertRefused("http://" + host + ":" + site.port(), guard());
            }
            assertThat(site.requests()).isEmpty();
        }
    }

    @Test
    void eachRedirectAndEachFetchIsJudgedByTheAddressThatItConnectsTo() throws IOException {
        try (LocalSite allowed = new LocalSite();
                LocalSite inner = new LocalSite(InetAddresses.forString("127.0.0.2"))) {
            AddressGuard guard = guard("127.0.0.1");
            names.put("inner.example", List.of("127.0.0.2"));
            for (String host : List.of("127.0.0.2", "inner.example")) {
                allowed.answer(LocalSite.status(302, "Location", "http://" + host + ":" + inner.port() + "/"));
                assertRefused(allowed.url("/"), guard);
            }

            allowed.answer(LocalSite.page("a.example"));
            names.put("lists.example", List.of("127.0.0.2", "127.0.0.1"));
            fetch("http://lists.example:" + allowed.port(), guard).close();
            names.put("lists.example", List.of("127.0.0.2"));
            assertRefused("http://lists.example:" + inner.port(), guard);
            assertThat(inner.requests()).isEmpty();
        }
    }

    @Test
    void aProxyMayBePrivateButIsNotAskedForAPrivateServer() throws IOException {
        try (LocalSite proxy = new LocalSite()) {
            proxy.answer(LocalSite.page("a.example"));
            environment.put("HTTP_PROXY", proxy.url(""));
            names.put("inner.example", List.of("127.0.0.3", "127.0.0.2"));
            names.put("lists.example", List.of("127.0.0.3"));

            assertRefused("http://inner.example/", guard("127.0.0.3"));
            fetch("http://lists.example/", guard("127.0.0.3")).close();

            assertThat(proxy.requests())
                    .extracting(request -> request.target().getHost())
                    .containsExactly("lists.example");
        }
    }

    private void assertRefused(String url, AddressGuard guard) {
        assertThatThrownBy(() -> fetch(url, guard)).as(url).hasMessageContaining("allowed-networks");
    }

    private Origin.Fetched fetch(String url, AddressGuard guard) {
        FeedLimits limits = new FeedLimits(
                new Allowance(1000, "size", folder, bytes -> {}), 1000, Duration.ofSeconds(10), Duration.ofSeconds(10));
        FeedSpec spec = FeedSpec.ofCaller("blacklist", "list", FeedSettings.fromStored("{\"url\": \"" + url + "\"}"));
        return new WebOrigin(spec, new WebClients(limits, environment, guard), limits, InstantSource.system())
                .fetch(Version.UNKNOWN);
    }

    private AddressGuard guard(String... allowed) {
        return new AddressGuard(List.of(allowed), new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) {
                return names.getOrDefault(host, List.of(StringUtils.strip(host, "[]"))).stream()
                        .map(InetAddresses::forString)
                        .toArray(InetAddress[]::new);
            }
        });
    }
}
