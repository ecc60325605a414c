package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.TestFiles;
import dev.urlsieve.testing.Threads;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Removals, repeated adds, and backups. */
class ChangesTest extends ApiTest {
    @Test
    void aRemovedUrlIsNewOnceMore() {
        client.answers(filter, "add", List.of("a.example/1", "a.example/2"));

        given().formParam("url", "a.example/1").post(path("remove")).then().body("removed", equalTo(true));
        given().contentType("text/plain")
                .body("a.example/1\nword\na.example/2\na.example/2")
                .post(path("remove"))
                .then()
                .body("results", contains(false, null, true, false))
                .body("removed", equalTo(1), "absent", equalTo(2), "invalid", equalTo(1));

        assertThat(client.stats(filter).get("insertions").asInt()).isZero();
        assertThat(client.get(path("sample")).json().get("urls")).isEmpty();
        assertThat(client.answers(filter, "add", List.of("a.example/1", "a.example/1")))
                .isEqualTo("10");
    }

    @Test
    void overlappingRepeatsOfAnAddAllGetItsFirstAnswer() throws Exception {
        Client keyed = client.with("Idempotency-Key", "batch-1");

        assertThat(Threads.together(8, thread -> keyed.answers(filter, "add", numbered("a", 0, 1000))))
                .containsOnly("1".repeat(1000));
        assertThat(keyed.sendLines(filter, "add", List.of("b.example"))
                        .expect(422)
                        .detail())
                .contains("another body");
        assertThat(client.answers(filter, "check", List.of("b.example"))).isEqualTo("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dedup", "blacklist"})
    void aRepeatedRemoveGetsItsFirstAnswerAndRemovesNothingMore(String kind) {
        filter = create("{'kind': '" + kind + "', 'expectedInsertions': 100}");
        List<String> urls = List.of("a.example/1", "a.example/2");
        Client keyed = client.with("Idempotency-Key", "remove-1");
        client.answers(filter, "add", urls.subList(0, 1));

        assertThat(keyed.answers(filter, "remove", urls)).isEqualTo("10");
        client.answers(filter, "add", urls);
        assertThat(keyed.answers(filter, "remove", urls)).isEqualTo("10");

        assertThat(client.answers(filter, "check", urls)).isEqualTo("11");
        keyed.sendLines(filter, "remove", urls.subList(0, 1)).expect(422);
        keyed.sendLines(filter, "add", urls).expect(422);
    }

    @Test
    void theNextCallCanReleaseAKey() {
        stickToOneMember();
        List<String> urls = numbered("a", 0, 200);
        Client first = client.with("Idempotency-Key", "first");
        first.answers(filter, "add", urls);

        first.with("Idempotency-Release", "first")
                .sendLines(filter, "add", urls)
                .expect(400);
        assertThat(first.answers(filter, "add", urls)).doesNotContain("0");
        client.with("Idempotency-Key", "second")
                .with("Idempotency-Release", "first")
                .answers(filter, "add", numbered("b", 0, 200));

        assertThat(first.answers(filter, "add", urls)).doesNotContain("1");
    }

    @Test
    void aFilterWithNoExpansionTakesNoMoreThanItWasSizedFor() {
        filter = create("{'expectedInsertions': 3, 'falsePositiveRate': 1e-9, 'expansion': 0}");

        assertThat(client.sendLines(filter, "add", numbered("a", 0, 5))
                        .expect(507)
                        .detail())
                .contains("room for 3 more");
        assertThat(client.answers(filter, "add", numbered("a", 0, 3))).isEqualTo("111");
        given().formParam("url", "b.example").post(path("add")).then().statusCode(507);
        client.importFile(filter, "b.example".getBytes(UTF_8)).expect(507);

        assertThat(client.answers(filter, "add", numbered("a", 1, 3))).isEqualTo("00");
        assertThat(client.stats(filter).get("insertions").asInt()).isEqualTo(3);
    }

    @Test
    void aBackupRestoresUnderAFreeNameOnly() {
        client.answers(filter, "add", numbered("a", 0, 10));
        byte[] backup = client.get(path("backup")).expect(200).bytes();
        String copy = "/v1/filters/" + filter + "-copy/";

        client.send("POST", path("restore"), backup).expect(409);
        client.send("POST", copy + "restore", Arrays.copyOf(backup, backup.length - 1))
                .expect(400);
        client.send("POST", copy + "restore", "a.example\n".getBytes(UTF_8)).expect(400);
        client.get(copy + "stats").expect(404);
        client.send("POST", copy + "restore", TestFiles.gzip(backup)).expect(201);

        assertThat(client.answers(filter + "-copy", "check", numbered("a", 8, 12)))
                .isEqualTo("1100");
    }

    @Test
    void aChangeIsReportedWhateverIsAccepted() {
        Client textOnly = client.with("Accept", "text/plain");

        assertThat(textOnly.importFile(filter, "a.example".getBytes(UTF_8))
                        .json()
                        .get("added")
                        .asInt())
                .isEqualTo(1);
        textOnly.create(filter + "-2", "{\"expectedInsertions\": 1}").expect(201);
    }

    @Test
    void aBatchOfOpaqueKeysIsNeverTakenForGzipOrUtf16() {
        filter = create("{'expectedInsertions': 100, 'normalize': 'none'}");
        Client text = client.with("Content-Type", "text/plain").with("Accept", "text/plain");

        for (String start : List.of("\u00ff\u00fe", "\u001f\u008b", "\u00ef\u00bb\u00bf")) {
            assertThat(text.send("POST", path("add"), (start + "a\n" + start + "a\n").getBytes(ISO_8859_1))
                            .text())
                    .isEqualTo("1\n0\n");
        }
        text.with("Content-Encoding", "deflate")
                .send("POST", path("add"), new byte[1])
                .expect(415);
    }
}
