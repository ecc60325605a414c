package dev.urlsieve.config;

import com.google.common.collect.Maps;
import dev.urlsieve.engine.NamedKey;
import dev.urlsieve.engine.Role;
import dev.urlsieve.feed.container.Allowance;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.subscription.AddressGuard;
import dev.urlsieve.subscription.FeedLimits;
import dev.urlsieve.subscription.FeedSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.util.unit.DataSize;

/** The defaults, and what each setting means, are in application.yml. */
@ConfigurationProperties(prefix = "urlsieve")
public record Settings(
        String dataDir,
        Fsync fsync,
        Map<String, ConfiguredFilter> filters,
        Keys keys,
        Limits limits,
        ConfiguredCluster cluster,
        Resp resp,
        Fetching subscriptions) {

    private static final Map<String, String> STOCK_KINDS = Map.of("seen", "dedup", "blacklist", "blacklist");

    public Map<String, FilterSettings> checkedFilters() {
        Map<String, FilterSettings> checked = new LinkedHashMap<>();
        filters.forEach((name, filter) -> checked.put(name, settingsOf(name, filter)));
        return checked;
    }

    /** Those that nothing but the packaged application.yml asks for. */
    public Set<String> stockFilters() {
        return Maps.filterEntries(filters, filter -> filter.getValue().saysOnly(STOCK_KINDS.get(filter.getKey())))
                .keySet();
    }

    /** What a file for a filter of this kind may take. */
    public Allowance allowance(FilterKind kind, LongConsumer memory) {
        DataSize size = kind == FilterKind.DEDUP ? limits.dedupImportSize() : limits.blacklistImportSize();
        return new Allowance(size.toBytes(), kind + "-import-size", Path.of(dataDir), memory);
    }

    /** Only two feeds load at a time, so their memory needs no budget. */
    public FeedLimits feedLimits() {
        return new FeedLimits(
                allowance(FilterKind.BLACKLIST, bytes -> {}),
                limits.urlBytes(),
                limits.feedConnectTimeout(),
                limits.feedTimeout());
    }

    public List<FeedSpec> checkedFeeds() {
        List<FeedSpec> checked = new ArrayList<>();
        filters.forEach((name, filter) -> filter.feeds().forEach((source, feed) -> {
            try {
                if (settingsOf(name, filter).kind() != FilterKind.BLACKLIST) {
                    throw Refusal.invalid("Only a blacklist can have feeds. Set the filter's kind to blacklist.");
                }
                checked.add(FeedSpec.of(name, source, feed));
            } catch (Refusal refusal) {
                throw new InvalidConfigurationPropertyValueException(
                        "urlsieve.filters." + name + ".feeds." + source, feed, refusal.detail());
            }
        }));
        return checked;
    }

    private static FilterSettings settingsOf(String name, ConfiguredFilter filter) {
        try {
            return FilterSettings.of(filter.request());
        } catch (Refusal refusal) {
            throw new InvalidConfigurationPropertyValueException(
                    "urlsieve.filters." + name, filter.request(), refusal.detail());
        }
    }

    /** The count and the rate are those of a filter that an add creates. */
    public record Resp(@Nullable Integer port, long expectedInsertions, double falsePositiveRate) {
        public Resp {
            FilterSettings.of(FilterRequest.sized(null, expectedInsertions, falsePositiveRate, null));
        }
    }

    public record Fetching(List<String> allowedNetworks) {
        public AddressGuard guard() {
            try {
                return new AddressGuard(allowedNetworks, SystemDefaultDnsResolver.INSTANCE);
            } catch (Refusal refusal) {
                throw new InvalidConfigurationPropertyValueException(
                        "urlsieve.subscriptions.allowed-networks", allowedNetworks, refusal.detail());
            }
        }
    }

    public record Keys(
            List<String> read,
            List<String> write,
            List<String> admin,
            @DefaultValue Map<String, NamedKey> named) {
        public Map<Role, List<String>> byRole() {
            return Map.of(Role.READ, read, Role.WRITE, write, Role.ADMIN, admin);
        }

        @Override
        public String toString() {
            return "(hidden)";
        }
    }
}
