package dev.urlsieve.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.subscription.Subscriptions;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The admin map, which each way in asks on behalf of a {@link Caller}. Changes to it take turns, and look-ups never wait
 * for them. A filter is handed out only for an operation that the caller may do.
 */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    /** Spares a call that comes just after the port opens from a 503. */
    private static final Duration WAIT_FOR_START = Duration.ofSeconds(2);

    /** Told of each change, in order. */
    public interface Listener {
        void added(Filter filter);

        void removed(Filter filter);
    }

    public record Creation(Filter filter, boolean isNew) {}

    private final Map<String, Filter> filters = new ConcurrentHashMap<>();
    /** With any that has left the map only to be cleared. */
    private final Set<String> names = new ConcurrentSkipListSet<>();

    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final CountDownLatch started = new CountDownLatch(1);
    private final SecureRandom seeds = new SecureRandom();
    private final FilterStore store;
    private final ApiKeys keys;
    private final Subscriptions subscriptions;
    private final Workers workers;
    private final int maxFilters;

    /** The filter that is being cleared, which look-ups wait for. */
    private volatile @Nullable String clearing;

    public Engine(FilterStore store, ApiKeys keys, Subscriptions subscriptions, Workers workers, int maxFilters) {
        this.store = store;
        this.keys = keys;
        this.subscriptions = subscriptions;
        this.workers = workers;
        this.maxFilters = maxFilters;
    }

    /** Before the start. */
    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    /**
     * Opens the stored filters, then creates those of {@code configured} that are absent. Returns how many there are.
     *
     * @param stock those to create only in a new store, so that they stay deleted
     */
    public synchronized int start(Map<String, FilterSettings> configured, Set<String> stock) {
        store.open(new Follower());
        configured.forEach((name, settings) -> {
            Filter stored = filters.get(name);
            if (stored == null && store.whyUnavailable(name) == null && (store.isNew() || !stock.contains(name))) {
                createUnlessRaced(name, settings);
            } else if (stored != null && !stored.settings().equals(settings) && !stock.contains(name)) {
                LOG.warn(
                        "The filter '{}' keeps the settings it was created with, not the configured ones. "
                                + "To apply those, delete it and restart.",
                        name);
            }
        });
        store.markUsed();
        started.countDown();
        return filters.size();
    }

    /** If not, every caller is an admin. */
    public boolean hasKeys() {
        return !keys.isEmpty();
    }

    public Caller admit(@Nullable String key) {
        return new Caller(hasKeys() ? keys.roleOf(key) : Role.ADMIN);
    }

    public Executor workers(Operation operation) {
        return workers.of(operation);
    }

    /** Never waits. Null unless the filter is there and the map is known to be current. */
    public @Nullable Filter getIfReady(Caller caller, Operation operation, String name) {
        caller.require(operation);
        return started.getCount() == 0 && store.isCurrent() ? filters.get(name) : null;
    }

    /** Null if there is no such filter. */
    public @Nullable Filter getIfPresent(Caller caller, Operation operation, String name) {
        enter(caller, operation);
        return findIfPresent(name);
    }

    public Filter get(Caller caller, Operation operation, String name) {
        enter(caller, operation);
        return find(name);
    }

    public List<Filter> list(Caller caller) {
        enter(caller, Operation.DESCRIBE);
        return names.stream()
                .flatMap(name -> Stream.ofNullable(findUnlessUnavailable(name)))
                .toList();
    }

    public Creation create(Caller caller, String name, FilterSettings settings) {
        enter(caller, Operation.ADMINISTER);
        synchronized (this) {
            boolean isNew = !filters.containsKey(name) && createUnlessRaced(name, settings);
            Filter filter = find(name);
            if (!filter.settings().equals(settings)) {
                throw Refusal.nameTaken(name, "exists with other settings");
            }
            return new Creation(filter, isNew);
        }
    }

    /** The backup is asked for only once the name is free, so that a caller who waits for that sends none in vain. */
    public Filter restore(Caller caller, String name, Supplier<InputStream> backup) {
        enter(caller, Operation.ADMINISTER);
        checkCanAdd(name);
        // The upload can take long, and must not hold up other changes.
        Backups.Opened opened = Backups.open(backup.get());
        try (FilterStore.Draft draft = store.draft(name, opened.definition(), opened.contents())) {
            synchronized (this) {
                checkCanAdd(name);
                draft.publish();
                return find(name);
            }
        }
    }

    public Backups.Backup backup(Caller caller, String name) {
        return store.backup(get(caller, Operation.ADMINISTER, name).name());
    }

    /** Puts an empty filter in its place. Calls that come meanwhile wait. */
    public Filter clear(Caller caller, String name, UnaryOperator<FilterSettings> newSettings) {
        enter(caller, Operation.ADMINISTER);
        synchronized (this) {
            FilterSettings old = find(name).settings();
            FilterSettings settings = newSettings.apply(old);
            if (settings.kind() != old.kind()) {
                throw Refusal.invalid("A clear can't change a filter's kind. Delete it, and create another.");
            }
            clearing = name;
            try {
                store.replace(name, new FilterDefinition(settings, seeds.nextLong()));
            } finally {
                clearing = null;
            }
            return find(name);
        }
    }

    /** It also deletes a filter that could not be opened. */
    public void delete(Caller caller, String name) {
        enter(caller, Operation.ADMINISTER);
        synchronized (this) {
            if (store.whyUnavailable(name) == null) {
                find(name);
            }
            store.delete(name);
        }
    }

    public Cluster cluster(Caller caller) {
        caller.require(Operation.ADMINISTER);
        return cluster()
                .orElseThrow(() -> Refusal.notFound(
                        "This is a single node. Set urlsieve.cluster.address and .members to run a cluster."));
    }

    /** For the service's own probes and metrics, as are the next three. */
    public Optional<Cluster> cluster() {
        return store instanceof Cluster cluster ? Optional.of(cluster) : Optional.empty();
    }

    /** A message for each stored filter that could not be opened. */
    public List<String> unavailable() {
        return store.unavailable();
    }

    public boolean isFailing(Filter filter) {
        return store.isFailing(filter.name());
    }

    public boolean awaitsAFeed() {
        return subscriptions.isAnyAwaited();
    }

    private void enter(Caller caller, Operation operation) {
        caller.require(operation);
        store.checkCurrent();
        if (started.getCount() > 0 && !Uninterruptibles.awaitUninterruptibly(started, WAIT_FOR_START)) {
            throw Refusal.unavailable("The filters are still loading. Retry once readiness is up.");
        }
    }

    private @Nullable Filter findIfPresent(String name) {
        // A filter that is being loaded again leaves the map for a moment, and must not pass for one that was deleted.
        for (Filter filter = filters.get(name); ; filter = filters.get(name)) {
            if (filter != null) {
                return filter;
            }
            store.checkCurrent();
            checkNotUnavailable(name);
            if (!store.mayHave(name) && !name.equals(clearing) && !filters.containsKey(name)) {
                return null;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
        }
    }

    private @Nullable Filter findUnlessUnavailable(String name) {
        return store.whyUnavailable(name) == null ? findIfPresent(name) : null;
    }

    private Filter find(String name) {
        Filter filter = findIfPresent(name);
        if (filter == null) {
            throw Refusal.notFound("There is no filter named '" + Refusal.excerpt(name)
                    + "'. Names are case-sensitive; GET /v1/filters lists them, and PUT creates one.");
        }
        return filter;
    }

    /** False if another member was quicker. */
    private boolean createUnlessRaced(String name, FilterSettings settings) {
        return Refusal.falseIf(Refusal.Kind.CONFLICT, () -> {
            checkCanAdd(name);
            try (FilterStore.Draft draft = store.draft(name, new FilterDefinition(settings, seeds.nextLong()), null)) {
                draft.publish();
                return true;
            }
        });
    }

    private void checkCanAdd(String name) {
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

    private final class Place implements MapEntry {
        private final String name;

        Place(String name) {
            this.name = name;
        }

        @Override
        public Filter current() {
            store.catchUp();
            return find(name);
        }

        @Override
        public void redefine(UnaryOperator<FilterDefinition> change) {
            synchronized (Engine.this) {
                find(name).seenSet("sites");
                store.redefine(name, change);
            }
        }
    }

    /** It has a lock of its own, since a member that holds the engine's may be waiting for another's follower. */
    private final class Follower implements FilterStore.Follower {
        @Override
        public synchronized void opened(String name, UrlFilter stored) {
            MapEntry entry = new Place(name);
            Filter filter;
            if (stored instanceof RuleSet rules) {
                // Before it is in the map, so that no check comes before it knows which feeds it needs.
                filter = new Blacklist(name, rules, subscriptions.start(name, rules.sources()), workers, entry);
            } else {
                subscriptions.warnOfAnyFor(name);
                filter = new SeenSet(name, (UrlSet) stored, workers, entry);
            }
            listeners.forEach(listener -> listener.added(filter));
            filters.put(name, filter);
            names.add(name);
        }

        @Override
        public synchronized void closed(String name) {
            if (!name.equals(clearing) && !store.mayHave(name)) {
                names.remove(name);
            }
            Filter filter = filters.remove(name);
            if (filter != null) {
                subscriptions.stop(name);
                listeners.forEach(listener -> listener.removed(filter));
            }
        }
    }
}
