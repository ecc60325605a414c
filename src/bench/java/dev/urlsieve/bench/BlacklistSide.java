package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Loads a blacklist, then checks blocked and clean URLs. The feed is 70% URLs, 25% domains and 5% folders, so that
 * a check can need every kind of probe, and each blocked URL has a rule of its own. The peer gets as many plain adds.
 * Blocked URLs are checked twice, the first time with nothing cached. Clean ones are on sites with no rules, and then
 * on the blocked URLs' own hosts.
 */
record BlacklistSide(Target target) implements Side {
    private static final int RULES = 1_000_000;
    private static final double RATE = 0.001;
    static final Load LOAD = new Load(4, 1_000);
    static final Load ON_OTHER_SITES = new Load(4, 1_000, Pages.generated(1_000));
    static final int BLOCKED_BATCHES = 700;
    private static final int CLEAN_BATCHES = 10 * BLOCKED_BATCHES;
    static final Supplier<byte[]> FEED = Suppliers.memoize(BlacklistSide::feed);

    @Override
    public Map<String, Pass> round() throws Exception {
        Map<String, Pass> passes = new LinkedHashMap<>();
        String filter = SizedFilters.newName();
        double rate = target instanceof HttpTarget ? 0 : RATE;
        if (target instanceof HttpTarget http) {
            passes.put("load", loadFeed(http, filter));
        } else {
            target.create(filter, RULES, RATE);
            passes.put("load", LOAD.run(target, filter, Work.ADD, 0, RULES / LOAD.batchSize()));
        }
        for (String name : List.of("blocked, first hit", "blocked, cached")) {
            passes.put(name, check(LOAD, filter, Work.CHECK_PRESENT, BLOCKED_BATCHES, rate));
        }
        passes.put("clean, site has no rules", check(ON_OTHER_SITES, filter, Work.CHECK_ABSENT, CLEAN_BATCHES, rate));
        passes.put("clean, host has rules", check(LOAD, filter, Work.CHECK_ABSENT, CLEAN_BATCHES, rate));
        target.delete(filter);
        return passes;
    }

    private Pass check(Load load, String filter, Work work, int batches, double rate) throws Exception {
        return work.verify(load.run(target, filter, work, 0, batches), rate);
    }

    static Pass loadFeed(HttpTarget target, String filter) {
        byte[] feed = FEED.get();
        target.client().create(filter, "{\"kind\": \"blacklist\"}").expect(201);
        Pass.Meter meter = new Pass.Meter(target).start();
        long loaded = target.client()
                .putSource(filter, "feed", feed)
                .expect(200)
                .json()
                .get("rules")
                .asLong();
        return Work.ADD.verify(meter.stop(loaded, RULES), 0);
    }

    private static byte[] feed() {
        StringBuilder lines = new StringBuilder();
        for (int batch = 0; batch < BLOCKED_BATCHES; batch++) {
            lines.append(US_ASCII.decode(LOAD.lines(batch)));
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int line = BLOCKED_BATCHES * LOAD.batchSize(); line < RULES; line++) {
            lines.append(random.nextBoolean() ? "ads." : "")
                    .append(Long.toString(random.nextLong(1L << 50), Character.MAX_RADIX))
                    .append("-" + line + ".example")
                    .append(random.nextInt(6) > 0 ? "" : "/banners".repeat(random.nextInt(1, 3)))
                    .append('\n');
        }
        return lines.toString().getBytes(US_ASCII);
    }
}
