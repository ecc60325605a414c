package dev.urlsieve.subscription;

import dev.urlsieve.blacklist.Blacklist;
import dev.urlsieve.blacklist.SourceInfo;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** A stored blacklist with one subscribed source, whose refreshes and clock the test drives. */
final class TestBlacklist implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofMinutes(1);
    static final FeedLimits LIMITS = new FeedLimits(10_000, 1000, Duration.ofMinutes(1), Duration.ofMinutes(1));

    final ManualClock clock;

    private final Path root;
    private final TestStore store;
    private final Blacklist blacklist;

    TestBlacklist(Path root) throws IOException {
        this.root = root;
        store = new TestStore(root);
        clock = store.clock;
        blacklist = (Blacklist) store.create("blacklist", "{'kind': 'blacklist', 'expectedInsertions': 1000}");
    }

    Subscription subscribe(String url, FeedLimits limits) {
        FeedSpec spec = FeedSpec.of("blacklist", "list", url, null, INTERVAL);
        Origin origin = new WebOrigin(spec.address(), () -> WebOrigin.newClient(limits), limits, root);
        return new Subscription(spec, origin, sources(), limits, clock);
    }

    Subscription subscribe(Path file) {
        FeedSpec spec = FeedSpec.of("blacklist", "list", null, file.toString(), INTERVAL);
        return new Subscription(spec, new FileOrigin(file), sources(), LIMITS, clock);
    }

    Sources sources() {
        return blacklist.sources();
    }

    SourceInfo source() {
        return sources().list().stream()
                .filter(it -> it.name().equals("list"))
                .findAny()
                .orElseThrow();
    }

    /** Whether old.example and new.example are blocked, as 1 or 0 each. */
    String oldAndNew() {
        return Batches.symbols(blacklist.check(Batches.of("http://old.example/", "http://new.example/")));
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
