package dev.urlsieve.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Iterables;
import dev.urlsieve.testing.Archives;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * Checks against the million rules of {@link BlacklistSide}, with or without a policy that takes them all. The rules are
 * in an archive's folder, so a policy has to read the category of each one that matches. Both sides use one blacklist,
 * or each would push the other's rules out of the cache.
 */
final class PolicySide implements Side {
    private static final int CLEAN_BATCHES = 5 * BlacklistSide.BLOCKED_BATCHES;
    private static final int POLICIES = 10;

    private final HttpTarget target;
    private final String filter;
    private final String checked;
    private final Side singles;

    private PolicySide(HttpTarget target, String filter, String checked) {
        this.target = target;
        this.filter = filter;
        this.checked = checked;
        singles = new AbsentSide(target.as(HttpForm.SINGLE), checked, new Load(32, 1), 0);
    }

    static Rows.Row row(HttpTarget target) {
        String filter = SizedFilters.newName();
        return new Rows.Row(
                "Policy",
                () -> new PolicySide(target, filter, filter + "@p1").load(),
                "No policy",
                () -> new PolicySide(target, filter, filter),
                0);
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        Map<String, Pass> passes = new LinkedHashMap<>();
        passes.put("blocked", check(BlacklistSide.LOAD, Work.CHECK_PRESENT, BlacklistSide.BLOCKED_BATCHES));
        passes.put("clean, site has no rules", check(BlacklistSide.ON_OTHER_SITES, Work.CHECK_ABSENT, CLEAN_BATCHES));
        passes.put("clean, host has rules", check(BlacklistSide.LOAD, Work.CHECK_ABSENT, CLEAN_BATCHES));
        passes.put("clean, single GET", Iterables.getOnlyElement(singles.round().values()));
        return passes;
    }

    @Override
    public void close() {
        if (!checked.equals(filter)) {
            target.delete(filter);
        }
    }

    private PolicySide load() throws IOException {
        Client client = target.client();
        client.create(filter, "{\"kind\": \"blacklist\"}").expect(201);
        client.putSource(filter, "feed", Archives.tar("ads/list.txt", new String(BlacklistSide.FEED.get(), US_ASCII)))
                .expect(200);
        for (int policy = 1; policy <= POLICIES; policy++) {
            client.sendJson(
                            "PUT",
                            "/v1/filters/" + filter + "/policies/p" + policy,
                            "{\"categories\": [\"ads\", \"c" + policy + "\"]}")
                    .expect(201);
            if (policy == 1 || policy == POLICIES) {
                printMemory(policy);
            }
        }
        return this;
    }

    private Pass check(Load load, Work work, int batches) throws Exception {
        return work.verify(load.run(target, checked, work, 0, batches), 0);
    }

    private void printMemory(int policies) throws IOException {
        String jcmd = Path.of(ServiceProcess.JAVA).resolveSibling("jcmd").toString();
        Process histogram = new ProcessBuilder(
                        jcmd, String.valueOf(target.members().get(0).process().pid()), "GC.class_histogram")
                .start();
        String table = new String(histogram.getInputStream().readAllBytes(), US_ASCII).strip();
        System.err.printf(
                Locale.ROOT,
                "With %d policies: %,.0f bytes of the filters' budget, and %,d of live heap.%n",
                policies,
                target.client().metric("urlsieve_budget_used_bytes{budget=\"filters\"}"),
                Long.parseLong(StringUtils.substringAfterLast(table, ' ')));
    }
}
