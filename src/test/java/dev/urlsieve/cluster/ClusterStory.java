package dev.urlsieve.cluster;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static java.util.Objects.requireNonNullElseGet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ClusterProcesses;
import dev.urlsieve.testing.Member;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Ordered tests on a cluster of their own, each going on from the last. After each, no write may be lost. */
@Tag(ServiceProcess.E2E)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ClusterStory {
    ClusterProcesses cluster;
    Ledger ledger;

    private Stopwatch faultAge;
    private int resumptions;

    void startCluster(String... options) throws IOException {
        cluster = new ClusterProcesses(getClass().getSimpleName(), List.of(options));
        cluster.start();
    }

    @AfterEach
    void everyLivingMemberHasEveryAcknowledgedWrite() {
        assertThat(cluster.living()).isNotEmpty().allSatisfy(ledger::verify);
    }

    @AfterAll
    void stopCluster() throws IOException {
        cluster.close();
    }

    static void awaitSeenDown(Member observer, Member lost) {
        EVENTUALLY.untilAsserted(() -> assertThat(observer.addressesSeen(false)).contains(lost.address()));
    }

    static void awaitNotReady(Member member, String reason) {
        EVENTUALLY.untilAsserted(() -> {
            Client.Reply readiness = member.readiness();
            assertThat(readiness.status()).isEqualTo(503);
            assertThat(readiness.text()).contains(reason);
        });
    }

    /** Then makes writes of every kind, which that member misses. */
    void assertAddsResumeWithout(Member lost) {
        Member other = cluster.living().stream()
                .filter(member -> member != lost)
                .findFirst()
                .orElseThrow();
        assertAddsResumeAt(other);
        assertThat(other.addressesSeen(true)).doesNotContain(lost.address());
        other.readiness().expect(200);
        ledger.write(other.client());
    }

    /** Within 30 seconds of the start of the fault, or else of now. */
    void assertAddsResumeAt(Member member) {
        Stopwatch since = requireNonNullElseGet(faultAge, Stopwatch::createStarted);
        faultAge = null;
        List<String> urls = numbered("resumed" + resumptions++, 0, 1_000);
        Client keyed = member.client().with("Idempotency-Key", urls.get(0));
        Client.Reply reply =
                EVENTUALLY.until(() -> keyed.sendLines(Ledger.CRAWL, "add", urls), it -> it.status() != 503);
        System.out.printf("Adds resumed after %s%n", since);
        assertThat(since.elapsed()).isLessThan(Duration.ofSeconds(30));
        assertThat(BulkCalls.yeses(reply.expect(200).text())).isEqualTo(urls.size());
        ledger.crawled(urls);
    }

    void noteFault() {
        faultAge = Stopwatch.createStarted();
    }

    /** Until the member names the missing one. It must then refuse every call on a filter. */
    void assertWaitsFor(Member waiting, Member missing) {
        EVENTUALLY.untilAsserted(() -> {
            assertThat(waiting.readiness().expect(503).text()).contains(missing.address());
            assertThat(waiting.addressesSeen(true))
                    .containsExactlyInAnyOrderElementsOf(
                            cluster.living().stream().map(Member::address).toList());
            assertThat(waiting.process().log()).contains(missing.address());
        });
        Client client = waiting.client();
        for (String filter : List.of(Ledger.CRAWL, Ledger.RULES)) {
            for (String call : List.of("check", "add", "remove")) {
                client.sendLines(filter, call, numbered("never", 0, 100)).expect(503);
            }
            for (String call : List.of("stats", "sample", "backup")) {
                client.get("/v1/filters/" + filter + "/" + call).expect(503);
            }
            client.delete(filter).expect(503);
        }
        client.with("X-Original-URL", "https://never.example/0")
                .get("/v1/filters/" + Ledger.RULES + "/gate/nginx")
                .expect(503);
        client.create("refused", "{\"expectedInsertions\": 100}").expect(503);
        client.get("/actuator/health/liveness").expect(200);
        waiting.readiness().expect(503);
    }
}
