package dev.urlsieve.registry;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin map. Changes take turns; look-ups never wait for them. */
public final class FilterRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(FilterRegistry.class);
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}");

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
        store.openAll().forEach(this::register);
        configured.forEach((name, settings) -> {
            NamedFilter stored = filters.get(name);
            if (stored == null && store.whyUnavailable(name) == null) {
                createAbsent(name, settings);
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
            NamedFilter existing = filters.get(name);
            if (existing == null) {
                return new Creation(createAbsent(name, settings), true);
            }
            if (!existing.filter().settings().equals(settings)) {
                throw taken(name, "exists with other settings");
            }
            return new Creation(existing, false);
        }
    }

    public NamedFilter restore(String name, InputStream backup) {
        awaitStart();
        checkCanAdd(name);
        // The upload can take long, and must not hold up other changes.
        try (FilterStore.Draft draft = store.draft(name, backup)) {
            synchronized (this) {
                checkCanAdd(name);
                return register(name, draft.publish());
            }
        }
    }

    public NamedFilter get(String name) {
        awaitStart();
        NamedFilter filter = filters.get(name);
        if (filter == null) {
            checkNotUnavailable(name);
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

    public FilterStore.Backup backup(String name) {
        return store.backup(get(name).name());
    }

    /** It also deletes a filter that could not be opened. */
    public void delete(String name) {
        awaitStart();
        synchronized (this) {
            if (store.whyUnavailable(name) == null) {
                listener.removed(get(name));
                filters.remove(name);
            }
            store.delete(name);
        }
    }

    private NamedFilter createAbsent(String name, FilterSettings settings) {
        checkCanAdd(name);
        try (FilterStore.Draft draft = store.draft(name, new FilterDefinition(settings, seeds.nextLong()))) {
            return register(name, draft.publish());
        }
    }

    private NamedFilter register(String name, UrlFilter filter) {
        NamedFilter named = new NamedFilter(name, filter);
        filters.put(name, named);
        listener.added(named);
        return named;
    }

    private void checkCanAdd(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "A filter's name must match " + NAME + ", and '" + Refusal.excerpt(name) + "' doesn't.");
        }
        if (filters.containsKey(name)) {
            throw taken(name, "exists");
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
            throw new Refusal(Refusal.Kind.UNAVAILABLE, why);
        }
    }

    private void awaitStart() {
        if (started.getCount() > 0 && !Uninterruptibles.awaitUninterruptibly(started, WAIT_FOR_START)) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, "The filters are still loading. Retry once readiness is up.");
        }
    }

    private static Refusal taken(String name, String how) {
        return new Refusal(
                Refusal.Kind.CONFLICT, "The filter '" + name + "' " + how + ". Delete it first, or use another name.");
    }
}
