package dev.urlsieve.blacklist.match;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.urlsieve.blacklist.source.Edition;
import dev.urlsieve.url.CanonicalUrl;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rules that had an effect in one check. They are counted only once that is sure to be answered. */
public final class BatchHits {
    /** @param inner the URL that the rule matched, if that is not the item itself */
    private record Found(int item, @Nullable CanonicalUrl inner, Match match) {}

    private final IntFunction<CanonicalUrl> urls;
    private final Multiset<Edition> counts = HashMultiset.create(0);
    private final List<Found> blocks = new ArrayList<>();
    private final List<Found> monitored = new ArrayList<>();

    BatchHits(IntFunction<CanonicalUrl> urls) {
        this.urls = urls;
    }

    public void countIn(HitLog log, @Nullable String policy, InstantSource clock) {
        if (!counts.isEmpty()) {
            counts.forEachEntry((source, count) -> source.hits.add(count));
            log.add(entries(blocks, policy, clock.millis()), entries(monitored, policy, clock.millis()));
        }
    }

    /** Of the rules that block one URL, the first is the one that is shown. */
    void add(int item, @Nullable CanonicalUrl inner, Match match) {
        counts.add(match.edition());
        List<Found> list = match.decides() ? blocks : monitored;
        if (match.blocks() && (list.isEmpty() || list.get(list.size() - 1).item != item)) {
            list.add(new Found(item, inner, match));
        }
    }

    /** Lets go of all but the latest. */
    void endGroup() {
        for (List<Found> list : List.of(blocks, monitored)) {
            list.sort(Comparator.comparingInt(Found::item));
            list.subList(0, Math.max(0, list.size() - HitLog.KEPT)).clear();
        }
    }

    private List<HitLog.Entry> entries(List<Found> list, @Nullable String policy, long now) {
        return list.stream()
                .map(hit -> HitLog.Entry.of(
                        now, (hit.inner == null ? urls.apply(hit.item) : hit.inner).toString(), policy, hit.match))
                .toList();
    }
}
