package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.dropSource;
import static dev.urlsieve.cluster.BulkCalls.putSource;
import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Member;
import java.util.ArrayList;
import java.util.List;

/** Makes writes of every kind, and remembers what each member must answer ever after. */
final class Ledger {
    /** Has shards on every member, and stays so far under its size that it gives no false positive. */
    static final String CRAWL = "crawl";

    static final String RULES = "rules";

    /** Has one shard, which grows many times over. */
    private static final String GROWN = "growing";

    private record Entry(String filter, List<String> urls) {}

    private final List<Entry> present = new ArrayList<>();
    private final List<Entry> absent = new ArrayList<>();
    private int round;

    Ledger(Client client) {
        client.create(CRAWL, "{\"expectedInsertions\": 8000000}").expect(201);
        client.create(GROWN, "{\"expectedInsertions\": 20000, \"falsePositiveRate\": 1e-12}")
                .expect(201);
        client.create(RULES, "{\"kind\": \"blacklist\", \"expectedInsertions\": 1000}")
                .expect(201);
        List.of(CRAWL, GROWN, RULES).forEach(filter -> absent.add(new Entry(filter, numbered("never", 0, 1_000))));
        write(client);
    }

    /** Several megabytes of journal for one shard and for the blacklist, so that both are compacted. */
    void writeEnoughToCompact(Client client) {
        addAndRemoveSome(client, GROWN, numbered("bulk", 0, 500_000));
        addAndRemoveSome(client, RULES, numbered("bulk" + "-long".repeat(10), 0, 80_000));
        assertThat(client.stats(GROWN).get("layers").size()).isGreaterThan(1);
    }

    /** Also undoes a part of the round before, which a member that was away must notice. */
    void write(Client client) {
        round++;
        for (String filter : List.of(CRAWL, GROWN, RULES)) {
            addAndRemoveSome(client, filter, numbered("round" + round, 0, 1_000));
            assertAllYes(client, filter, "add", latest("manual", round));
        }
        putSource(client, RULES, "replaced", latest("replaced", round));
        putSource(client, RULES, "feed" + round, latest("feed", round));
        client.create("filter" + round, "{\"expectedInsertions\": 100}").expect(201);
        if (round > 1) {
            for (String filter : List.of(CRAWL, GROWN, RULES)) {
                assertAllYes(client, filter, "remove", latest("manual", round - 1));
                absent.add(new Entry(filter, latest("manual", round - 1)));
            }
            dropSource(client, RULES, "feed" + (round - 1));
            absent.add(new Entry(RULES, latest("feed", round - 1)));
            absent.add(new Entry(RULES, latest("replaced", round - 1)));
            client.delete("filter" + (round - 1)).expect(204);
        }
    }

    /** Notes URLs that were added to {@link #CRAWL} elsewhere. */
    void crawled(List<String> urls) {
        present.add(new Entry(CRAWL, urls));
    }

    /** A URL that the last round added to every filter. */
    String newestUrl() {
        return latest("manual", round).get(0);
    }

    void verify(Member member) {
        Client client = member.client();
        List<Entry> expected = new ArrayList<>(present);
        List.of(CRAWL, GROWN, RULES).forEach(filter -> expected.add(new Entry(filter, latest("manual", round))));
        List.of("replaced", "feed").forEach(source -> expected.add(new Entry(RULES, latest(source, round))));

        expected.forEach(entry -> assertAllYes(client, entry.filter, "check", entry.urls));
        absent.forEach(entry -> assertAllNo(client, entry.filter, "check", entry.urls));
        for (String filter : List.of(CRAWL, GROWN, RULES)) {
            assertThat(client.stats(filter).get("insertions").asLong())
                    .as("insertions of %s on %s", filter, member)
                    .isEqualTo(expected.stream()
                            .filter(entry -> entry.filter.equals(filter))
                            .mapToLong(entry -> entry.urls.size())
                            .sum());
        }
        client.get("/v1/filters/filter" + round + "/stats").expect(200);
        client.get("/v1/filters/filter" + (round - 1) + "/stats").expect(404);
    }

    private void addAndRemoveSome(Client client, String filter, List<String> urls) {
        List<String> removed = urls.subList(0, 100);
        assertAllYes(client, filter, "add", urls);
        assertAllYes(client, filter, "remove", removed);
        absent.add(new Entry(filter, removed));
        present.add(new Entry(filter, urls.subList(removed.size(), urls.size())));
    }

    /** URLs that last until the next round. */
    private static List<String> latest(String kind, int round) {
        return numbered(kind + round, 0, 50);
    }
}
