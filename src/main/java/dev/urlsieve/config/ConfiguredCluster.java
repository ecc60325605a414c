package dev.urlsieve.config;

import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.membership.Addresses;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.subscription.FeedSpec;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.util.unit.DataSize;

/** The {@code urlsieve.cluster.*} settings. With no address, the service is a single node. */
public record ConfiguredCluster(
        String address, List<String> members, int backups, String sslBundle, DataSize pageCache) {
    private static final int LAST_PORT = 65_535;

    public ConfiguredCluster {
        Fields.between("backups", backups, 0, 8);
        Fields.between("page-cache", pageCache, DataSize.ofMegabytes(128), DataSize.ofTerabytes(1));
        if (address.isEmpty() != members.isEmpty() || (address.isEmpty() && !sslBundle.isEmpty())) {
            throw Refusal.invalid("A member needs both urlsieve.cluster.address and urlsieve.cluster.members.");
        }
    }

    public boolean isOn() {
        return !address.isEmpty();
    }

    public ClusterSettings checked(SslBundles bundles, Fsync fsync, List<FeedSpec> feeds) {
        HostAndPort own = parse("address", address);
        List<HostAndPort> others =
                members.stream().map(member -> parse("members", member)).toList();
        if (sslBundle.isEmpty()
                && !(Addresses.isLoopback(own) && others.stream().allMatch(Addresses::isLoopback))) {
            throw invalid(
                    "ssl-bundle",
                    sslBundle,
                    "Members that are not all on loopback need mutual TLS. Name a spring.ssl.bundle here.");
        }
        return new ClusterSettings(
                own,
                others,
                backups,
                sslBundle.isEmpty() ? null : tls(bundles),
                pageCache.toBytes(),
                fsync,
                feeds.stream().map(FeedSpec::id).toList());
    }

    private SSLContext tls(SslBundles bundles) {
        SslBundle bundle = bundles.getBundle(sslBundle);
        // With no trust store of its own, any certificate from a public authority would get in.
        if (bundle.getStores().getKeyStore() == null || bundle.getStores().getTrustStore() == null) {
            throw invalid(
                    "ssl-bundle",
                    sslBundle,
                    "The bundle needs a keystore, and a truststore with the cluster's own authority.");
        }
        return bundle.createSslContext();
    }

    private static HostAndPort parse(String name, String text) {
        try {
            HostAndPort parsed = HostAndPort.fromString(text.strip());
            if (parsed.hasPort()
                    && parsed.getPort() > 0
                    && parsed.getPort() < LAST_PORT
                    && !Set.of("", "0.0.0.0", "::").contains(parsed.getHost())) {
                return parsed;
            }
        } catch (IllegalArgumentException malformed) {
            // Refused below, with the rest.
        }
        throw invalid(
                name,
                text,
                "It must be a host:port at which other members can reach a member, such as 10.0.0.5:47500.");
    }

    private static InvalidConfigurationPropertyValueException invalid(String name, String value, String why) {
        return new InvalidConfigurationPropertyValueException("urlsieve.cluster." + name, value, why);
    }
}
