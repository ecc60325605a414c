package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class QueueTest extends ApiTest {
    @Test
    void anItemComesBackAsItWasWrittenAndLeavesOnlyWhenItIsDone() {
        assertThat(post(
                                "queue/add",
                                "{'items': [{'url': 'HTTP://A.example/é#top', 'data': '<\\u0000😀>'}, {'url': 'http://a.example/%C3%A9'}, {'url': 'word'}]}")
                        .get("results"))
                .hasToString("[true,false,null]");
        assertThat(client.answers(filter, "check", List.of("a.example/é"))).isEqualTo("1");

        JsonNode item = post("queue/take", "").get("items").get(0);
        assertThat(item.get("url").asString()).isEqualTo("HTTP://A.example/é");
        assertThat(item.get("data").asString()).isEqualTo("<\0😀>");
        assertThat(post("queue/take", "{}").get("items")).isEmpty();
        assertThat(client.answers(filter, "queue/add?force=true", List.of("a.example/é")))
                .isEqualTo("0");
        assertCounts(0, 1, 0);

        assertThat(settle("done", item, "").get("changed").asInt()).isOne();
        assertThat(settle("done", item, "").at("/errors/0/reason").asString()).contains("holds no item");
        assertCounts(0, 0, 0);
        assertThat(client.answers(filter, "queue/add", List.of("a.example/é"))).isEqualTo("0");
        assertThat(client.answers(filter, "queue/add?force=true", List.of("a.example/é")))
                .isEqualTo("1");
        assertThat(settle("done", item, "").get("changed").asInt()).isZero();
    }

    @Test
    void aLeaseThatEndsCountsAsAnAttemptAndItsIdTouchesNoLaterOne() {
        client.answers(filter, "queue/add", List.of("a.example"));
        JsonNode first = post("queue/take", "{'lease': '1s'}").at("/items/0");

        JsonNode second = post("queue/take?wait=20s", "").at("/items/0");

        assertThat(second.get("attempts").asInt()).isOne();
        assertThat(List.of("renew", "release", "done"))
                .map(call -> settle(call, first, "").get("changed").asInt())
                .containsOnly(0);
        assertThat(settle("renew", second, ", 'lease': '1h'").get("changed").asInt())
                .isOne();
        assertThat(settle("release", second, ", 'delay': '1h'").get("changed").asInt())
                .isOne();
        assertThat(post("queue/take", "count=5").get("items")).isEmpty();
        assertCounts(1, 0, 0);
    }

    @Test
    void higherPriorityGoesFirstThenTheOldest() {
        post(
                "queue/add?priority=1",
                "{'items': [{'url': 'a.example'}, {'url': 'b.example', 'priority': -5}, {'url': 'c.example'}, {'url': 'd.example', 'priority': 2}]}");

        // This filter has one shard.
        assertThat(post("queue/take", "").findValuesAsString("url"))
                .containsExactly("d.example", "a.example", "c.example", "b.example");
    }

    @Test
    void failedItemsArePagedThroughAndQueuedAgain() {
        filter = create("{'expectedInsertions': 3000000, 'maxAttempts': 1}");
        List<String> urls = numbered("a", 0, 250);
        client.answers(filter, "queue/add", urls);
        List<String> ids = new ArrayList<>(post("queue/take", "{'count': 1000}").findValuesAsString("id"));
        ids.add(7, "0".repeat(24));

        JsonNode released = post("queue/release", "{'failed': true, 'ids': ['" + String.join("','", ids) + "']}");

        assertThat(released.get("errors").findValuesAsString("index")).containsExactly("7");
        assertCounts(0, 0, 250);
        List<String> failed = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = client.get(path("queue/failed?limit=50&cursor=" + cursor))
                    .expect(200)
                    .json();
            assertThat(page.get("items")).hasSize(50);
            failed.addAll(page.findValuesAsString("url"));
            cursor = page.get("nextCursor").stringValue(null);
        }
        assertThat(failed).containsExactlyInAnyOrderElementsOf(urls);
        assertThat(post("queue/retry", "").get("changed").asInt()).isEqualTo(250);
        assertCounts(250, 0, 0);
    }

    @Test
    void aFailedItemWaitsAgainOnceItsUrlIsNewAgain() {
        List<String> page = List.of("a.example/1");
        client.answers(filter, "queue/add", page);
        settle("release", post("queue/take", "").at("/items/0"), ", 'giveUp': true");
        assertThat(client.answers(filter, "queue/add?force=true", page)).isEqualTo("0");
        assertCounts(0, 0, 1);

        client.answers(filter, "remove?scope=host", page);
        assertThat(client.answers(filter, "queue/add", page)).isEqualTo("1");

        assertCounts(1, 0, 0);
        assertThat(post("queue/take", "").at("/items/0/attempts").asInt()).isZero();
    }

    @Test
    void aBackupHoldsTheQueue() {
        filter = create("{'expectedInsertions': 3000000}");
        client.answers(filter, "queue/add", numbered("a", 0, 100));
        JsonNode leased = post("queue/take?count=1", "").at("/items/0");
        byte[] backup = client.get(path("backup")).expect(200).bytes();

        filter += "-copy";
        client.send("POST", path("restore"), backup).expect(201);

        assertCounts(99, 1, 0);
        assertThat(settle("done", leased, "").get("changed").asInt()).isOne();
        assertThat(post("queue/take", "").get("items")).hasSize(99);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            queue/add     | {'items': [{'url': 'b.example'}, {'data': 'x'}]}         | 400 | items[1] has no url
            queue/add     | {'items': ['b.example']}                                 | 400 | items[0] has no url
            queue/add     | {'items': [{'url': 'b.example', 'data': {}}]}            | 400 | mistyped field 'data'
            queue/add     | {'items': [{'url': 'b.example', 'data': '\\ud800'}]}     | 400 | not Unicode
            queue/add     | {'items': [{'url': 'b.example', 'data': 'LONG'}]}        | 413 | 65537 bytes
            queue/add     | {'items': [{'url': 'b.example', 'priority': 3000000000}]}| 400 | priority must be from
            add           | {'items': [{'url': 'b.example'}]}                        | 400 | Unknown field 'items'
            queue/take    | {'count': 0}                                             | 400 | count must be from 1
            queue/take    | {'lease': 60}                                            | 400 | one of ms, s, m
            queue/take    | {'wait': '1h'}                                           | 400 | wait must be from 0s to 30s
            queue/take    | {'cuont': 1}                                             | 400 | count, lease, wait
            queue/done    | {'ids': ['ID', 'b.example']}                             | 400 | ids[1] is 'b.example'
            queue/done    | {}                                                       | 400 | no ids
            queue/release | {'ids': ['ID'], 'delay': 'soon'}                         | 400 | delay must be
            queue/retry   | {'ids': ['ID']}                                          | 400 | takes no body
            """)
    void badInputGetsAClearErrorAndChangesNothing(String call, String body, int status, String detail) {
        client.answers(filter, "queue/add", List.of("a.example/1", "a.example/2"));
        String id = post("queue/take?count=1", "").at("/items/0/id").asString();

        Client.Reply reply = client.sendJson(
                "POST",
                path(call),
                body.replace("ID", id).replace("LONG", "x".repeat(65_537)).replace('\'', '"'));

        assertThat(reply.expect(status).detail()).contains(detail);
        assertCounts(1, 1, 0);
        assertThat(client.stats(filter).get("insertions").asInt()).isEqualTo(2);
    }

    @Test
    void aBlacklistHasNone() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 100}");

        assertThat(client.sendLines(filter, "queue/add", List.of("a.example"))
                        .expect(400)
                        .detail())
                .contains("is a blacklist");
        client.get(path("queue")).expect(400);
        assertThat(client.stats(filter).get("insertions").asInt()).isZero();
    }

    private JsonNode settle(String call, JsonNode item, String more) {
        return post("queue/" + call, "{'ids': ['" + item.get("id").asString() + "']" + more + "}");
    }

    private JsonNode post(String call, String body) {
        return client.sendJson("POST", path(call), body.replace('\'', '"'))
                .expect(200)
                .json();
    }

    private void assertCounts(int waiting, int leased, int failed) {
        assertThat(client.get(path("queue")).expect(200).json())
                .hasToString("{\"waiting\":%d,\"leased\":%d,\"failed\":%d}".formatted(waiting, leased, failed))
                .isEqualTo(client.stats(filter).get("queue"));
    }
}
