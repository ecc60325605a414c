package dev.urlsieve.subscription;

import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.feed.container.Allowance;
import dev.urlsieve.filter.Durations;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** A stored blacklist with one subscribed source, whose refreshes and clock the test drives. */
final class TestBlacklist implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofMinutes(1);

    final ManualClock clock;
    final Map<String, String> environment = new HashMap<>();
    Duration timeout = Duration.ofMinutes(1);

    private final Path root;
    private final TestStore store;
    private final RuleSet blacklist;

    TestBlacklist(Path root) throws IOException {
        this.root = root;
        store = new TestStore(root);
        clock = store.clock;
        blacklist = (RuleSet) store.create("blacklist", "{'kind': 'blacklist', 'expectedInsertions': 1000}");
    }

    /** Takes further settings as names and values in turn. */
    Subscription subscribe(String url, String... settings) {
        FeedSpec spec = spec("url", url, settings);
        Origin origin = new WebOrigin(spec, new WebClients(limits(), environment, null), limits(), clock);
        return start(spec, origin);
    }

    Subscription subscribe(Path file) {
        return start(spec("file", file.toString()), new FileOrigin(file));
    }

    private Subscription start(FeedSpec spec, Origin origin) {
        if (spec.isRequired()) {
            sources().require(spec.source());
        }
        return new Subscription(spec, origin, sources(), limits(), clock, rules -> {});
    }

    Sources sources() {
        return blacklist.sources();
    }

    SourceInfo source() {
        return sources().find("list").orElseThrow();
    }

    /** Whether old.example and new.example are blocked, as 1 or 0 each. */
    String oldAndNew() {
        return Batches.symbols(blacklist.check(Batches.of("http://old.example/", "http://new.example/")));
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private FeedLimits limits() {
        return new FeedLimits(
                new Allowance(10_000, "blacklist-import-size", root, bytes -> {}), 1000, INTERVAL, timeout);
    }

    private static FeedSpec spec(String kind, String address, String... more) {
        Map<String, String> settings =
                new HashMap<>(Map.of("feed." + kind, address, "feed.interval", Durations.format(INTERVAL)));
        for (int i = 0; i < more.length; i += 2) {
            settings.put("feed." + more[i], more[i + 1]);
        }
        return FeedSpec.of(
                "blacklist",
                "list",
                new Binder(new MapConfigurationPropertySource(settings))
                        .bind("feed", FeedSettings.class)
                        .get());
    }
}
