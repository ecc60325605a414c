package dev.urlsieve.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.LocalSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Dry runs, rollbacks, and subscriptions that are made through the API. */
class EditionsTest extends ApiTest {
    private static final List<String> URLS = List.of("one.example", "two.example", "three.example");
    private static final ConditionFactory SOON = await().atMost(Duration.ofSeconds(30));

    private LocalSite site;

    @BeforeEach
    void startSite() throws IOException {
        useNewBlacklist();
        site = new LocalSite();
        site.answer(LocalSite.page("one.example"));
    }

    @AfterEach
    void stopSite() {
        client.delete(filter);
        site.close();
    }

    @Test
    void aDryRunReportsTheDifferenceAndChangesNothing() {
        assertThat(upload("list?dryRun=true", "one.example").get("added").asInt())
                .isEqualTo(1);
        assertThat(get("sources").get("sources")).hasSize(1);
        upload("list", "one.example", "two.example");

        JsonNode report =
                upload("list?dryRun=true", "two.example", "three.example", "three.example", "a.example/x", "word");

        assertThat(Stream.of("rules", "added", "dropped", "skipped")
                        .map(field -> report.get(field).asInt()))
                .containsExactly(3, 2, 1, 1);
        assertThat(report.at("/droppedRules/0/pattern").asString()).isEqualTo("one.example");
        assertThat(verdicts()).isEqualTo("110");
    }

    @Test
    void aRollbackBringsBackTheLastEditionThatDifferedAndOnlyOnce() {
        upload("list", "one.example");
        post("sources/list/rollback").expect(409);
        upload("list", "||two.example^", "/thr[e]+\\./");
        upload("list", "three.example", "one.example");
        upload("list", "one.example", "three.example");
        upload("list?mode=monitor", "one.example", "three.example");
        assertThat(source("list").at("/previous/rules").asInt()).isEqualTo(2);

        assertThat(post("sources/list/rollback")
                        .expect(200)
                        .json()
                        .get("paused")
                        .asBoolean())
                .isFalse();

        assertThat(verdicts()).isEqualTo("011");
        post("sources/list/rollback").expect(409);
        post("sources/other/rollback").expect(404);
        post("sources/manual/rollback").expect(400);
    }

    @Test
    void aSubscriptionFollowsItsFeedUntilItIsRolledBackAndAgainOnceResumed() {
        subscribe(", 'interval': '1s', 'category': 'ads', 'max-shrink': 0.9").expect(201);
        assertThat(verdicts()).isEqualTo("100");
        site.answer(LocalSite.page("two.example"));
        SOON.until(() -> verdicts().equals("010"));

        assertThat(post("sources/list/rollback")
                        .expect(200)
                        .json()
                        .get("paused")
                        .asBoolean())
                .isTrue();

        await().during(Duration.ofMillis(2500)).until(() -> verdicts().equals("100"));
        assertThat(post("sources/list/refresh").expect(409).detail()).contains("resume");
        assertThat(client.send("DELETE", path("sources/list"), new byte[0])
                        .expect(409)
                        .detail())
                .contains("DELETE subscriptions/list");
        post("sources/list/resume").expect(200);
        SOON.until(() -> verdicts().equals("010"));

        client.send("DELETE", path("subscriptions/list"), new byte[0]).expect(204);
        assertThat(verdicts()).isEqualTo("010");
        post("sources/list/pause").expect(404);
        client.send("DELETE", path("sources/list"), new byte[0]).expect(204);
        assertThat(client.get("/actuator/prometheus").text()).doesNotContain(filter + "\",source=\"list\"");
    }

    @Test
    void aSubscriptionKeepsTheSourcesCategoryAndItsPublisherCannotForceARule() {
        upload("list?category=ads", "two.example");
        site.answer(LocalSite.page(
                "pattern,scope,action,important\nexample,domain,block,false\none.example,host,block,false"));

        assertThat(subscribe("").expect(201).json().get("category").asString()).isEqualTo("ads");

        assertThat(verdicts()).isEqualTo("100");
    }

    @Test
    void aRefreshUnderWayDoesNotUndoARollback() throws Exception {
        subscribe("").expect(201);
        upload("list", "two.example");
        CountDownLatch rolledBack = new CountDownLatch(1);
        site.answer(exchange -> {
            Uninterruptibles.awaitUninterruptibly(rolledBack);
            LocalSite.page("three.example").handle(exchange);
        });
        int before = site.requests().size();
        CompletableFuture<Client.Reply> refresh = CompletableFuture.supplyAsync(() -> post("sources/list/refresh"));
        SOON.until(() -> site.requests().size() > before);

        post("sources/list/rollback").expect(200);
        rolledBack.countDown();

        refresh.get().expect(409);
        assertThat(verdicts()).isEqualTo("100");
    }

    @Test
    void aSubscriptionWhoseFirstFetchFailsLeavesAllAsItWas() {
        site.answer(LocalSite.status(404));
        subscribe("").expect(502);
        assertThat(get("subscriptions").get("subscriptions")).isEmpty();
        assertThat(verdicts()).isEqualTo("000");

        site.answer(LocalSite.page(
                IntStream.range(0, 100).mapToObj(i -> i + "a.example\n").collect(Collectors.joining())));
        subscribe(", 'interval': '2h'").expect(201);
        site.answer(LocalSite.page("one.example"));
        assertThat(subscribe("").expect(409).detail()).contains("PUT subscriptions/list?acceptShrink=true");
        assertThat(get("subscriptions/list").get("interval").asString()).isEqualTo("2h");
        assertThat(source("list").get("rules").asInt()).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'file': '/etc/hosts'}",
                "{'url': 'file:///etc/hosts'}",
                "{}",
                "{'url': 'http://127.0.0.1/', 'interval': '5'}",
                "{'url': 'http://127.0.0.1/', 'mode': 'dry'}",
                "{'url': 'http://127.0.0.1/', 'headers': {'a': null}}",
                "{'address': 'x'}"
            })
    void badSettingsAreRefused(String settings) {
        sendJson("PUT", "subscriptions/list", settings).expect(400);
    }

    @Test
    void itsSecretsAreNeverShownOrBackedUpAndItOutlastsAClear() {
        String reply =
                subscribe(", 'headers': {'X-Secret': 'secret'}").expect(201).text();

        assertThat(site.lastRequest().headers().getFirst("X-Secret")).isEqualTo("secret");
        assertThat(reply).contains(site.url("")).doesNotContainIgnoringCase("secret");
        for (String call : List.of("subscriptions", "subscriptions/list", "sources", "backup", "stats")) {
            assertThat(client.get(path(call)).expect(200).text()).as(call).doesNotContainIgnoringCase("secret");
        }
        assertThat(upload("list", "two.example").get("warnings").toString()).contains("pause");

        post("clear").expect(200);
        SOON.ignoreExceptions()
                .until(() -> client.sendLines(filter, "check", URLS).text().equals("1\n0\n0\n"));
    }

    private Client.Reply subscribe(String more) {
        return sendJson("PUT", "subscriptions/list", "{'url': '" + site.url("/secret?token=secret") + "'" + more + "}");
    }

    private String verdicts() {
        return client.answers(filter, "check", URLS);
    }
}
