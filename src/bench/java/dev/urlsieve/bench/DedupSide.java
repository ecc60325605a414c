package dev.urlsieve.bench;

import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Adds new URLs, checks the same ones, and checks others against a full filter. */
final class DedupSide implements Side {
    private final Target target;
    private final SizedFilters filters;
    private final Load load;
    private final Map<Work, Pace> paces = new EnumMap<>(Work.class);
    private String filter;
    private int batchesAdded;

    DedupSide(Target target, SizedFilters filters, Load load, Set<Work> works) {
        this.target = target;
        this.filters = filters;
        this.load = load;
        works.forEach(work -> paces.put(work, new Pace(load, filters.expected)));
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        int batches = paces.get(Work.ADD).batches();
        if (filter == null || (long) (batchesAdded + batches) * load.batchSize() > filters.expected) {
            close();
            filter = filters.create();
            batchesAdded = 0;
        }
        Map<String, Pass> passes = new LinkedHashMap<>();
        for (Work work : paces.keySet()) {
            Pace pace = paces.get(work);
            Pass pass = work == Work.CHECK_ABSENT
                    ? load.run(target, filters.full(), work, 0, pace.batches())
                    : load.run(target, filter, work, batchesAdded, pace.batches(), batches);
            passes.put(work.label(), work.verify(pace.follow(pass), filters.rate));
            target.awaitQuiet();
        }
        batchesAdded += batches;
        return passes;
    }

    @Override
    public void close() throws IOException {
        if (filter != null) {
            filters.delete(filter);
        }
    }
}
