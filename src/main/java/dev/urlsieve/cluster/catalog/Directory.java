package dev.urlsieve.cluster.catalog;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Collections2;
import com.google.common.collect.Maps;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.Unavailable;
import dev.urlsieve.storage.file.Backups;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This member's view of the catalog: what each name stands for here. It takes no other lock while it holds its own. */
public final class Directory {
    /** Sent to all after each change to the catalog. */
    record Sync() implements Call.Notice<Directory> {
        @Override
        public void applyTo(Directory directory) {
            directory.sync();
        }
    }

    private final Catalog catalog;
    private final Function<CatalogEntry, FilterLayout> layouts;
    private final FilterStore.Follower follower;
    private final Map<Long, FilterPart> parts = new ConcurrentHashMap<>();
    private final Map<String, UrlFilter> bound = new HashMap<>();

    /** Keeps an older reading of the catalog from replacing a newer one. */
    private final Object reading = new Object();

    /** Null until the catalog has been read, and while the cluster is stopped. */
    private volatile @Nullable Map<String, CatalogEntry> live;

    public Directory(Catalog catalog, Function<CatalogEntry, FilterLayout> layouts, FilterStore.Follower follower) {
        this.catalog = catalog;
        this.layouts = layouts;
        this.follower = follower;
    }

    /** Of a draft or a live filter. */
    public FilterPart part(long id) {
        if (!parts.containsKey(id)) {
            sync();
        }
        return partIfKnown(id).orElseThrow(Refusal::filterGone);
    }

    public Optional<FilterPart> partIfKnown(long id) {
        return Optional.ofNullable(parts.get(id));
    }

    public Backups.Backup backup(String name) {
        CatalogEntry entry = entry(name);
        return Backups.of(entry.definition(), part(entry.id()).backup());
    }

    public @Nullable String whyUnavailable(String name) {
        return partNamed(name)
                .filter(part -> part.served() == null)
                .map(part -> "The filter '" + name + "' is unavailable. " + part.whyNotServed())
                .orElse(null);
    }

    public boolean mayHave(String name) {
        Map<String, CatalogEntry> known = live;
        return known == null || known.containsKey(name);
    }

    public List<Unavailable> unavailable() {
        return live().keySet().stream()
                .flatMap(name -> Stream.ofNullable(whyUnavailable(name)).map(why -> new Unavailable(name, why)))
                .toList();
    }

    void sync() {
        follow(true);
    }

    void closeAll() {
        follow(false);
    }

    Map<String, CatalogEntry> live() {
        return requireNonNullElse(live, Map.of());
    }

    CatalogEntry entry(String name) {
        return Optional.ofNullable(live().get(name))
                .orElseThrow(() ->
                        mayHave(name) ? Refusal.unavailable("The cluster is changing. Retry.") : Refusal.filterGone());
    }

    FilterLayout layoutOf(CatalogEntry entry) {
        return layouts.apply(entry);
    }

    Optional<FilterPart> partNamed(String name) {
        return Optional.ofNullable(live().get(name)).flatMap(entry -> partIfKnown(entry.id()));
    }

    /** Tells the follower what has changed. */
    private synchronized void bindNames() {
        Map<String, UrlFilter> wanted = new HashMap<>();
        live().forEach((name, entry) ->
                partIfKnown(entry.id()).map(FilterPart::served).ifPresent(filter -> wanted.put(name, filter)));
        for (String name : List.copyOf(bound.keySet())) {
            if (bound.get(name) != wanted.get(name)) {
                bound.remove(name);
                follower.closed(name);
            }
        }
        wanted.forEach((name, filter) -> {
            if (bound.putIfAbsent(name, filter) == null) {
                follower.opened(name, filter);
            }
        });
    }

    private void follow(boolean isServing) {
        List<FilterPart> gone = new ArrayList<>();
        synchronized (reading) {
            Map<Long, CatalogEntry> entries = isServing
                    ? Maps.filterValues(catalog.read(), entry -> entry.state() != CatalogEntry.State.DELETED)
                    : Map.of();
            entries.forEach((id, entry) -> parts.computeIfAbsent(
                            id, absent -> layoutOf(entry).open(entry, this::bindNames))
                    .redefine(entry.definition()));
            live = isServing
                    ? Maps.uniqueIndex(
                            Collections2.filter(entries.values(), entry -> entry.state() == CatalogEntry.State.LIVE),
                            CatalogEntry::name)
                    : null;
            bindNames();
            parts.entrySet().removeIf(part -> !entries.containsKey(part.getKey()) && gone.add(part.getValue()));
        }
        gone.forEach(FilterPart::close);
    }
}
