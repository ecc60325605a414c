package dev.urlsieve.bench;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks clean URLs against the million plain rules of {@link BlacklistSide}, with any further feeds beside them. */
final class CleanSide implements Side {
    /** Published lists do block a few real and generated URLs. */
    private static final double BLOCKED_SHARE = 0.001;

    private final HttpTarget target;
    private final String filter = SizedFilters.newName();
    private final Map<String, Side> passes = new LinkedHashMap<>();

    /** @param list real URLs, or null */
    CleanSide(HttpTarget target, List<Path> feeds, Path list) throws IOException {
        this.target = target;
        BlacklistSide.loadFeed(target, filter);
        for (Path feed : feeds) {
            target.client()
                    .putSource(filter, "list" + feeds.indexOf(feed), Files.readAllBytes(feed))
                    .expect(200);
        }
        double blocked = feeds.isEmpty() ? 0 : BLOCKED_SHARE;
        passes.put("clean, site has no rules", new AbsentSide(target, filter, BlacklistSide.ON_OTHER_SITES, blocked));
        passes.put("clean, host has rules", new AbsentSide(target, filter, BlacklistSide.LOAD, blocked));
        if (list != null) {
            passes.put(
                    "clean, real",
                    new AbsentSide(target, filter, new Load(4, 1_000, Pages.of(list, 4_000)), BLOCKED_SHARE));
        }
    }

    @Override
    public Map<String, Pass> round() throws Exception {
        Map<String, Pass> results = new LinkedHashMap<>();
        for (Map.Entry<String, Side> pass : passes.entrySet()) {
            results.put(
                    pass.getKey(),
                    Iterables.getOnlyElement(pass.getValue().round().values()));
        }
        return results;
    }

    @Override
    public void close() {
        target.delete(filter);
    }
}
