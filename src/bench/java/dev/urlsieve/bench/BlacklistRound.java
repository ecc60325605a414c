package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.ImmutableLongArray;
import dev.urlsieve.testing.Client;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Loads a blacklist, then checks blocked and clean URLs. The feed is 70% URLs, 25% domains and 5% folders, so that
 * a check can need every kind of probe, and each blocked URL has a rule of its own. The peer gets as many plain adds.
 * Blocked URLs are checked twice, the first time with nothing cached. Clean ones are on sites with no rules, and then
 * on the blocked URLs' own hosts.
 */
final class BlacklistRound {
    private static final double URL_SHARE = 0.7;
    private static final int CLEAN_TO_BLOCKED = 10;

    private final Load load;
    private final int rules;
    private final double rate;
    private final int blockedBatches;
    private final byte[] feed;

    BlacklistRound(Load load, int rules, double rate) {
        this.load = load;
        this.rules = rules;
        this.rate = rate;
        blockedBatches = (int) (rules * URL_SHARE / load.batchSize());
        StringBuilder lines = new StringBuilder();
        for (int batch = 0; batch < blockedBatches; batch++) {
            load.urls(batch).forEach(url -> lines.append(url).append('\n'));
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int line = blockedBatches * load.batchSize(); line < rules; line++) {
            lines.append(random.nextBoolean() ? "ads." : "")
                    .append(Long.toString(random.nextLong(1L << 50), Character.MAX_RADIX))
                    .append("-" + line + ".example")
                    .append(random.nextInt(6) > 0 ? "" : "/banners".repeat(random.nextInt(1, 3)))
                    .append('\n');
        }
        feed = lines.toString().getBytes(US_ASCII);
    }

    Map<String, Load.Result> run(Target target, String filter) throws Exception {
        Map<String, Load.Result> results = new LinkedHashMap<>();
        boolean isOurs = target instanceof HttpTarget;
        if (target instanceof HttpTarget http) {
            results.put("load", loadFeed(http, filter));
        } else {
            target.create(filter, rules, rate);
            results.put("load", load.run(target, filter, Work.ADD, 0, rules / load.batchSize()));
        }
        Load.Result blocked = load.run(target, filter, Work.CHECK_PRESENT, 0, blockedBatches);
        Load.Result again = load.run(target, filter, Work.CHECK_PRESENT, 0, blockedBatches);
        Work.CHECK_PRESENT.verify(blocked.yes() + again.yes(), 2 * blocked.urls(), 0);
        results.put("blocked-first", blocked);
        results.put("blocked-again", again);
        for (Load sites : List.of(load.onOtherSites(), load)) {
            Load.Result clean = sites.run(target, filter, Work.CHECK_ABSENT, 0, CLEAN_TO_BLOCKED * blockedBatches);
            Work.CHECK_ABSENT.verify(clean.yes(), clean.urls(), isOurs ? 0 : rate);
            results.put(sites.equals(load) ? "clean-nearby" : "clean", clean);
        }
        return results;
    }

    private Load.Result loadFeed(HttpTarget target, String filter) {
        Client client = target.client();
        client.create(filter, "{\"kind\": \"blacklist\", \"falsePositiveRate\": " + rate + "}")
                .expect(201);
        long bytesBefore = target.bytesBetweenMembers();
        long start = System.nanoTime();
        long loaded = client.putSource(filter, "feed", feed)
                .expect(200)
                .json()
                .get("rules")
                .asLong();
        long nanos = System.nanoTime() - start;
        Work.ADD.verify(loaded, rules, 0);
        return new Load.Result(
                loaded,
                rules,
                rules * 1e9 / nanos,
                ImmutableLongArray.of(nanos),
                target.bytesBetweenMembers() - bytesBefore);
    }
}
