package dev.urlsieve.cluster;

import static dev.urlsieve.cluster.BulkCalls.assertAllNo;
import static dev.urlsieve.cluster.BulkCalls.assertAllYes;
import static dev.urlsieve.cluster.BulkCalls.removeMember;
import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.ClusterProcesses.EVENTUALLY;
import static dev.urlsieve.testing.LocalSite.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.Member;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Members that join, leave, take over a feed, fall behind and are given up. */
class ClusterMembershipIT extends ClusterStory {
    private static final String FEED = "--urlsieve.filters.blacklist.feeds.list";

    private LocalSite site;

    @BeforeAll
    void startWithAFeed() throws IOException {
        site = new LocalSite();
        site.answer(page("old.example\n"));
        startCluster(FEED + ".url=" + site.url("/list"), FEED + ".interval=1s");
        ledger = new Ledger(cluster.client());
    }

    @AfterAll
    void stopSite() {
        site.close();
    }

    @Test
    @Order(1)
    void threeHoldAFilterLargerThanAnyOnesHeap() {
        Client client = cluster.client();
        List<String> urls = numbered("large", 0, 50_000);
        client.delete("seen").expect(204);

        client.create("large", "{\"expectedInsertions\": 200000000}").expect(507);
        client.create("large", "{\"expectedInsertions\": 113000000}").expect(201);

        assertThat(client.stats("large").get("bits").asLong() / Byte.SIZE)
                .isGreaterThan((long) Member.HEAP_MEBIBYTES << 20);
        assertAllYes(client, "large", "add", urls);
        cluster.members().forEach(member -> assertAllYes(member.client(), "large", "check", urls));
        assertAllNo(client, "large", "check", numbered("never", 0, 50_000));
        client.delete("large").expect(204);
    }

    @Test
    @Order(2)
    void aNewcomerTakesItsShareUnderTraffic() throws Exception {
        Traffic.during(cluster, ledger, cluster::join);

        assertThat(cluster.member(3).view().get("members").valueStream())
                .hasSize(4)
                .allSatisfy(member -> assertThat(member.get("share").asDouble()).isBetween(0.15, 0.25 * 1.15));
        ledger.write(cluster.member(3).client());
    }

    @Test
    @Order(3)
    void aFounderLeavesUnderTraffic() throws Exception {
        Member leaving = cluster.member(0);

        Traffic.during(cluster, ledger, () -> {
            removeMember(leaving, leaving.id()).expect(204);
            assertThat(leaving.process().awaitExit()).isZero();
            cluster.awaitGone(leaving);
        });
    }

    @Test
    @Order(4)
    void oneMemberFetchesTheFeedAndAnotherTakesOverWhenItDies() {
        awaitFeed("10");
        site.answer(LocalSite.status(500));
        int requestsBefore = site.requests().size();
        EVENTUALLY.until(() -> site.requests().size() >= requestsBefore + 6);
        List<Member> fetchers = cluster.members().stream()
                .filter(member -> member.process().log().contains("status 500"))
                .toList();
        assertThat(fetchers).hasSize(1);

        fetchers.get(0).kill();
        site.answer(page("new.example\n"));

        awaitFeed("01");
    }

    @Test
    @Order(5)
    void afterAFullStopAStaleMemberDoesNotStandInForAMissingOne() throws IOException {
        Member stale = cluster.members().stream()
                .filter(member -> !member.isAlive())
                .findAny()
                .orElseThrow();
        Member current = cluster.living().get(0);
        Member missing = cluster.living().get(1);
        String missingId = missing.id();
        ledger.write(current.client());
        cluster.killAll();

        stale.start();
        current.start();
        assertWaitsFor(stale, missing);
        assertWaitsFor(current, missing);
        assertThat(removeMember(current, missingId).expect(409).detail()).contains("acceptDataLoss");

        cluster.start();
        awaitFeed("01");
    }

    @Test
    @Order(6)
    void aMissingMemberIsGivenUpOnlyWhenLossIsAccepted() throws IOException {
        Member survivor = cluster.member(0);
        Member returning = cluster.member(1);
        Member lost = cluster.member(2);
        String lostId = lost.id();
        returning.kill();
        lost.kill();
        assertWaitsFor(survivor, lost);
        removeMember(survivor, lostId).expect(409);
        returning.start();
        assertWaitsFor(returning, lost);
        assertWaitsFor(survivor, lost);
        removeMember(survivor, lostId).expect(409);

        removeMember(survivor, lostId + "?acceptDataLoss=true").expect(204);

        // The other two have a current copy of everything, so in fact nothing is lost.
        cluster.awaitGone(lost);
        ledger.write(cluster.client());
    }

    /** Until every living member gives these answers for the feed's old and new rule. */
    private void awaitFeed(String oldAndNew) {
        EVENTUALLY.untilAsserted(() -> assertThat(cluster.living())
                .extracting(
                        member -> member.client().answers("blacklist", "check", List.of("old.example", "new.example")))
                .containsOnly(oldAndNew));
    }
}
