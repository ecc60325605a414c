package dev.urlsieve.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** The rows of the table for one size of filter: what is timed, and beside what. */
final class Rows implements AutoCloseable {
    private static final List<Integer> BATCHES = List.of(1, 100, 1_000, 10_000);
    private static final int WARM_UP_REQUESTS = 20_000;
    private static final Set<Work> ALL = EnumSet.allOf(Work.class);
    private static final Load SINGLES = new Load(32, 1);
    private static final Load THOUSANDS = new Load(4, 1_000);

    /** Its sides are made only if it is run. */
    record Row(String name, Callable<Side> ours, String beside, Callable<Side> theirs, int moreWarmUp) {}

    private final HttpTarget http;
    private final RespTarget port;
    private final RespTarget peer;
    private final SizedFilters httpFilters;
    private final SizedFilters portFilters;
    private final SizedFilters peerFilters;

    Rows(HttpTarget http, RespTarget port, RespTarget peer, long expected, double rate) {
        this.http = http;
        this.port = port;
        this.peer = peer;
        httpFilters = new SizedFilters(http, expected, rate);
        portFilters = new SizedFilters(port, expected, rate);
        peerFilters = new SizedFilters(peer, expected, rate);
    }

    /** Jetty and Netty are compiled only after many thousand requests, which large batches take minutes to make. */
    void warmUp() throws Exception {
        for (Target target : List.of(http, http.as(HttpForm.JSON), http.as(HttpForm.SINGLE), port, port.pipelined())) {
            String filter = httpFilters.create();
            Load load = target.equals(http.as(HttpForm.SINGLE)) ? SINGLES : batches(10);
            for (Work work : Work.values()) {
                load.run(target, filter, work, 0, WARM_UP_REQUESTS);
            }
            httpFilters.delete(filter);
        }
    }

    List<Row> besideThePeer(Path list, Path folder) {
        List<Row> rows = new ArrayList<>();
        for (HttpForm form : List.of(HttpForm.TEXT, HttpForm.JSON)) {
            for (int batch : BATCHES) {
                String name = (form == HttpForm.TEXT ? "Text " : "JSON ") + batch;
                rows.add(dedup(name, http.as(form), httpFilters, peer, () -> batches(batch)));
            }
        }
        if (list != null) {
            rows.add(dedup("Real text 1000", http, httpFilters, peer, () -> new Load(4, 1_000, Pages.of(list, 4_000))));
        }
        for (int batch : BATCHES.subList(1, BATCHES.size())) {
            rows.add(dedup("BF.M " + batch, port, portFilters, peer, () -> batches(batch)));
        }
        rows.add(dedup("BF pipeline 100", port.pipelined(), portFilters, peer.pipelined(), () -> batches(100)));
        rows.add(dedup("BF single", port.pipelined(), portFilters, peer.pipelined(), () -> SINGLES));
        rows.add(new Row(
                "Single add",
                () -> adds(http.as(HttpForm.SINGLE), httpFilters, SINGLES),
                "Peer",
                () -> adds(peer.pipelined(), peerFilters, SINGLES),
                0));
        rows.add(new Row("Import", () -> file(folder, false), "Peer", () -> adds(peer, peerFilters, THOUSANDS), 0));
        rows.add(new Row(
                "Queue",
                () -> new QueueSide(new Frontier.Ours(http), httpFilters, 4, 0),
                "Peer",
                () -> new QueueSide(new Frontier.Peer(peer), peerFilters, 4, 0),
                8));
        rows.add(new Row("Fill", () -> filling(httpFilters), "Peer", () -> filling(peerFilters), 0));
        rows.add(new Row("Blacklist", () -> new BlacklistSide(http), "Peer", () -> new BlacklistSide(peer), 0));
        return rows;
    }

    List<Row> besideOurselves(Path folder, LocalCluster cluster) {
        Load large = batches(10_000);
        return List.of(
                beside("GET, slow client", () -> NeighbourSide.slowClient(http, httpFilters.full())),
                beside("GET, 32 MiB adds", () -> NeighbourSide.largestBatches(http, httpFilters.create())),
                beside("GET, cold rules", () -> NeighbourSide.coldRules(http, loadedBlacklist(http))),
                new Row(
                        "Queue, 10M waiting",
                        () -> new QueueSide(new Frontier.Ours(http), httpFilters, 1, 10_000),
                        "10k waiting",
                        () -> new QueueSide(new Frontier.Ours(http), httpFilters, 1, 10),
                        2),
                PolicySide.row(http),
                new Row("Scan 1 MB", () -> new ScanSide(http, 1_000_000), "62 KB", () -> new ScanSide(http, 62_500), 0),
                new Row("dedup", () -> file(folder, true), "Text 1000", () -> adds(http, httpFilters, THOUSANDS), 0),
                // Three JVMs on two cores take long to finish compiling.
                new Row(
                        "Cluster 10000",
                        () -> new DedupSide(
                                cluster.started(),
                                new SizedFilters(cluster.started(), httpFilters.expected, httpFilters.rate),
                                large,
                                ALL),
                        "One node",
                        () -> new DedupSide(http, httpFilters, large, ALL),
                        30));
    }

    Row withFeeds(List<Path> feeds, Path list) {
        return new Row(
                "Published lists",
                () -> new CleanSide(http, feeds, list),
                "Plain rules",
                () -> new CleanSide(http, List.of(), list),
                0);
    }

    List<Row> besideAnEarlierJar(Rows earlier, Path list) {
        List<Row> rows = new ArrayList<>();
        rows.add(both("Single GET", earlier, 6, Rows::singleChecks));
        rows.add(both(
                "Gate",
                earlier,
                6,
                on -> new AbsentSide(on.http.as(HttpForm.GATE), loadedBlacklist(on.http), SINGLES, 0)));
        rows.add(both("Single add", earlier, 3, on -> adds(on.http.as(HttpForm.SINGLE), on.httpFilters, SINGLES)));
        for (int batch : BATCHES.subList(1, BATCHES.size())) {
            rows.add(both(
                    "Text " + batch, earlier, 0, on -> new DedupSide(on.http, on.httpFilters, batches(batch), ALL)));
            rows.add(both(
                    "JSON " + batch,
                    earlier,
                    0,
                    on -> new DedupSide(on.http.as(HttpForm.JSON), on.httpFilters, batches(batch), ALL)));
            rows.add(both(
                    "BF.M " + batch, earlier, 0, on -> new DedupSide(on.port, on.portFilters, batches(batch), ALL)));
        }
        rows.add(both("BF single", earlier, 0, on -> new DedupSide(on.port.pipelined(), on.portFilters, SINGLES, ALL)));
        rows.add(both("Plain rules", earlier, 0, on -> new CleanSide(on.http, List.of(), list)));
        rows.add(both("Blacklist", earlier, 0, on -> new BlacklistSide(on.http)));
        return rows;
    }

    private interface SideOf {
        Side on(Rows service) throws Exception;
    }

    private Row both(String name, Rows earlier, int moreWarmUp, SideOf side) {
        return new Row(name + " (earlier)", () -> side.on(this), "Earlier", () -> side.on(earlier), moreWarmUp);
    }

    private Row beside(String name, Callable<NeighbourSide.Neighbour> neighbour) {
        return new Row(
                name, () -> new NeighbourSide(singleChecks(), http, neighbour.call()), "Alone", this::singleChecks, 3);
    }

    private AbsentSide singleChecks() throws Exception {
        return new AbsentSide(http.as(HttpForm.SINGLE), httpFilters.full(), SINGLES, httpFilters.rate);
    }

    private Row dedup(String name, Target ours, SizedFilters filters, Target theirs, Callable<Load> load) {
        return new Row(
                name,
                () -> new DedupSide(ours, filters, load.call(), ALL),
                "Peer",
                () -> new DedupSide(theirs, peerFilters, load.call(), ALL),
                0);
    }

    private static String loadedBlacklist(HttpTarget target) {
        String filter = SizedFilters.newName();
        BlacklistSide.loadFeed(target, filter);
        return filter;
    }

    private Side file(Path folder, boolean byCommand) throws IOException {
        return new FileSide(http, httpFilters, FileSide.writeFile(folder), byCommand);
    }

    private static Side adds(Target target, SizedFilters filters, Load load) {
        return new DedupSide(target, filters, load, EnumSet.of(Work.ADD));
    }

    private static Side filling(SizedFilters filters) {
        return () -> Map.of("add, empty to n", filters.fill());
    }

    private static Load batches(int size) {
        return size == 1 ? SINGLES : new Load(4, size);
    }

    @Override
    public void close() throws IOException {
        try (httpFilters;
                portFilters) {
            peerFilters.close();
        }
    }
}
