package dev.urlsieve.registry;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.file.Backups;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin map. Changes take turns; look-ups never wait for them. */
public final class FilterRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(FilterRegistry.class);

    /** Spares a call that comes just after the port opens from a 503. */
    private static final Duration WAIT_FOR_START = Duration.ofSeconds(2);

    /** Told of each change, in order. */
    public interface Listener {
        void added(NamedFilter filter);

        void removed(NamedFilter filter);
    }

    public record Creation(NamedFilter filter, boolean isNew) {}

    private final Map<String, NamedFilter> filters = new ConcurrentHashMap<>();
    private final CountDownLatch started = new CountDownLatch(1);
    private final SecureRandom seeds = new SecureRandom();
    private final FilterStore store;
    private final int maxFilters;
    private final Listener listener;

    public FilterRegistry(FilterStore store, int maxFilters, Listener listener) {
        this.store = store;
        this.maxFilters = maxFilters;
        this.listener = listener;
    }

    /** Opens the stored filters, then creates those of {@code configured} that are absent. */
    public synchronized void start(Map<String, FilterSettings> configured) {
        store.open(new Follower());
        configured.forEach((name, settings) -> {
            NamedFilter stored = filters.get(name);
            if (stored == null && store.whyUnavailable(name) == null) {
                createUnlessRaced(name, settings);
            } else if (stored != null && !stored.filter().settings().equals(settings)) {
                LOG.warn(
                        "The filter '{}' keeps the settings it was created with, not the configured ones. "
                                + "To apply those, delete it and restart.",
                        name);
            }
        });
        started.countDown();
    }

    public Creation create(String name, FilterSettings settings) {
        awaitStart();
        synchronized (this) {
            boolean isNew = !filters.containsKey(name) && createUnlessRaced(name, settings);
            NamedFilter filter = find(name);
            if (!filter.filter().settings().equals(settings)) {
                throw Refusal.nameTaken(name, "exists with other settings");
            }
            return new Creation(filter, isNew);
        }
    }

    public NamedFilter restore(String name, InputStream backup) {
        awaitStart();
        checkCanAdd(name);
        // The upload can take long, and must not hold up other changes.
        try (FilterStore.Draft draft = store.draft(name, backup)) {
            synchronized (this) {
                checkCanAdd(name);
                draft.publish();
                return find(name);
            }
        }
    }

    public NamedFilter get(String name) {
        awaitStart();
        return find(name);
    }

    /** Null if there is no such filter. */
    public @Nullable NamedFilter getIfPresent(String name) {
        awaitStart();
        return findIfPresent(name);
    }

    /** Never waits. Null unless the filter is there and {@link UrlFilter#answersFromMemory answers from memory}. */
    public @Nullable NamedFilter getIfInMemory(String name) {
        NamedFilter named = started.getCount() == 0 ? filters.get(name) : null;
        return named != null && named.filter().answersFromMemory() ? named : null;
    }

    private @Nullable NamedFilter findIfPresent(String name) {
        NamedFilter filter = filters.get(name);
        if (filter == null) {
            store.checkCurrent();
            checkNotUnavailable(name);
        }
        return filter;
    }

    private NamedFilter find(String name) {
        NamedFilter filter = findIfPresent(name);
        if (filter == null) {
            throw new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "There is no filter named '" + Refusal.excerpt(name)
                            + "'. Names are case-sensitive; GET /v1/filters lists them, and PUT creates one.");
        }
        return filter;
    }

    public List<NamedFilter> list() {
        awaitStart();
        return filters.values().stream()
                .sorted(Comparator.comparing(NamedFilter::name))
                .toList();
    }

    /** A message for each stored filter that could not be opened. */
    public List<String> unavailable() {
        return store.unavailable();
    }

    public Backups.Backup backup(String name) {
        return store.backup(get(name).name());
    }

    /** It also deletes a filter that could not be opened. */
    public void delete(String name) {
        awaitStart();
        synchronized (this) {
            if (store.whyUnavailable(name) == null) {
                find(name);
            }
            store.delete(name);
        }
    }

    /** False if another member was quicker. */
    private boolean createUnlessRaced(String name, FilterSettings settings) {
        try {
            checkCanAdd(name);
            try (FilterStore.Draft draft = store.draft(name, new FilterDefinition(settings, seeds.nextLong()))) {
                draft.publish();
                return true;
            }
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.CONFLICT) {
                throw refusal;
            }
            return false;
        }
    }

    public void checkCanAdd(String name) {
        if (filters.containsKey(Fields.filterName(name))) {
            throw Refusal.nameTaken(name, "exists");
        }
        checkNotUnavailable(name);
        if (filters.size() >= maxFilters) {
            throw new Refusal(
                    Refusal.Kind.NO_SPACE,
                    "There are " + maxFilters + " filters already. Delete one, or raise urlsieve.limits.filters.");
        }
    }

    private void checkNotUnavailable(String name) {
        String why = store.whyUnavailable(name);
        if (why != null) {
            throw Refusal.unavailable(why);
        }
    }

    private void awaitStart() {
        store.checkCurrent();
        if (started.getCount() > 0 && !Uninterruptibles.awaitUninterruptibly(started, WAIT_FOR_START)) {
            throw Refusal.unavailable("The filters are still loading. Retry once readiness is up.");
        }
    }

    /** It has a lock of its own, since a member that holds the registry's may be waiting for another's follower. */
    private final class Follower implements FilterStore.Follower {
        @Override
        public synchronized void opened(String name, UrlFilter filter) {
            NamedFilter named = new NamedFilter(name, filter);
            // First, so that no check comes before a blacklist knows which feeds it needs.
            listener.added(named);
            filters.put(name, named);
        }

        @Override
        public synchronized void closed(String name) {
            NamedFilter named = filters.remove(name);
            if (named != null) {
                listener.removed(named);
            }
        }
    }
}
