package dev.urlsieve.bench;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Adds new URLs, checks the same ones, and checks others against a full filter. */
final class DedupSide implements Side {
    private final Target target;
    private final SizedFilters filters;
    private final Load load;
    private final Set<Work> works;
    private final Pace pace;
    private String filter;
    private int batchesAdded;

    DedupSide(Target target, SizedFilters filters, Load load, Set<Work> works) {
        this.target = target;
        this.filters = filters;
        this.load = load;
        this.works = works;
        pace = new Pace(filters.expected / load.batchSize());
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        int batches = pace.batches();
        if (filter == null || (long) (batchesAdded + batches) * load.batchSize() > filters.expected) {
            close();
            filter = filters.create();
            batchesAdded = 0;
        }
        Map<String, Pass> passes = new LinkedHashMap<>();
        for (Work work : works) {
            Pass pass =
                    load.run(target, work == Work.CHECK_ABSENT ? filters.full() : filter, work, batchesAdded, batches);
            passes.put(work.label(), work.verify(work == Work.ADD ? pace.follow(pass) : pass, filters.rate));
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
