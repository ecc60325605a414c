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
import dev.urlsieve.storage.Unavailable;
import dev.urlsieve.storage.file.Backups;
import dev.urlsieve.subscription.Feeds;
import dev.urlsieve.subscription.Subscriptions;
import java.io.DataInputStream;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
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
    private final AuditLog audit;
    private final int maxFilters;

    /** The filter that is being cleared, which look-ups wait for. */
    private volatile @Nullable String clearing;

    public Engine(
            FilterStore store,
            ApiKeys keys,
            Subscriptions subscriptions,
            Workers workers,
            AuditLog audit,
            int maxFilters) {
        this.audit = audit;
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
                createUnlessRaced(AuditLog.BY_CONFIGURATION, name, settings);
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
        return hasKeys() ? keys.holderOf(key) : Caller.ANONYMOUS;
    }

    public Executor workers(Operation operation) {
        return workers.of(operation);
    }

    /** Never waits. Null unless the filter is there and the map is known to be current. */
    public @Nullable Filter getIfReady(Caller caller, Operation operation, String name) {
        if (!caller.may(operation) || !caller.reaches(name) || started.getCount() > 0 || !store.isCurrent()) {
            return null;
        }
        int mark = name.indexOf(Blacklist.POLICY_MARK);
        if (mark < 0) {
            return filters.get(name);
        }
        return operation == Operation.CHECK && filters.get(name.substring(0, mark)) instanceof Blacklist whole
                ? whole.under(name.substring(mark + 1))
                : null;
    }

    /** Null if there is no such filter. A name with a policy is refused instead, lest a typo pass for a clean URL. */
    public @Nullable Filter getIfPresent(Caller caller, Operation operation, String name) {
        if (name.indexOf(Blacklist.POLICY_MARK) >= 0) {
            return get(caller, operation, name);
        }
        enter(caller, operation, name);
        return findIfPresent(name);
    }

    /** For a check, the name may be a blacklist's and a policy's, as in blacklist@staff. */
    public Filter get(Caller caller, Operation operation, String name) {
        enter(caller, operation, name);
        int mark = name.indexOf(Blacklist.POLICY_MARK);
        return mark < 0
                ? find(name)
                : find(name.substring(0, mark)).blacklist("has policies").under(name.substring(mark + 1));
    }

    public Curator curate(Caller caller, String name) {
        return get(caller, Operation.CURATE, name)
                .blacklist("has rules and sources")
                .curatedBy(caller);
    }

    public List<Filter> list(Caller caller) {
        caller.require(Operation.DESCRIBE);
        awaitCurrent();
        return names.stream()
                .filter(caller::reaches)
                .flatMap(name -> Stream.ofNullable(findUnlessUnavailable(name)))
                .toList();
    }

    public Creation create(Caller caller, String name, FilterSettings settings) {
        enter(caller, Operation.ADMINISTER, name);
        synchronized (this) {
            boolean isNew = !filters.containsKey(name) && createUnlessRaced(caller.name, name, settings);
            Filter filter = find(name);
            if (!filter.settings().equals(settings)) {
                throw Refusal.nameTaken(name, "exists with other settings");
            }
            return new Creation(filter, isNew);
        }
    }

    /** The backup is asked for only once the name is free, so that a caller who waits for that sends none in vain. */
    public Filter restore(Caller caller, String name, Supplier<InputStream> backup) {
        enter(caller, Operation.ADMINISTER, name);
        checkCanAdd(name);
        // The upload can take long, and must not hold up other changes.
        Backups.Opened opened = Backups.open(backup.get());
        try (FilterStore.Draft draft = store.draft(name, opened.definition(), opened.contents())) {
            synchronized (this) {
                checkCanAdd(name);
                audit.line(caller.name, name, "filter.restore").writeAfter(draft::publish);
                return find(name);
            }
        }
    }

    public Backups.Backup backup(Caller caller, String name) {
        return store.backup(get(caller, Operation.ADMINISTER, name).name());
    }

    /** Puts an empty filter in its place. Calls that come meanwhile wait. */
    public Filter clear(Caller caller, String name, UnaryOperator<FilterSettings> newSettings) {
        enter(caller, Operation.ADMINISTER, name);
        synchronized (this) {
            // No variable may hold the old filter, or it would have to fit the heap beside the new one.
            FilterSettings old = find(name).settings();
            FilterSettings settings = newSettings.apply(old);
            if (settings.kind() != old.kind()) {
                throw Refusal.invalid("A clear can't change a filter's kind. Delete it, and create another.");
            }
            DataInputStream kept = find(name).keptThroughClear();
            clearing = name;
            try {
                audit.line(caller.name, name, "filter.clear")
                        .with("settings", settings.asRequest())
                        .writeAfter(() -> store.replace(name, new FilterDefinition(settings, seeds.nextLong()), kept));
            } finally {
                clearing = null;
            }
            return find(name);
        }
    }

    /** It also deletes a filter that could not be opened. */
    public void delete(Caller caller, String name) {
        enter(caller, Operation.ADMINISTER, name);
        synchronized (this) {
            if (store.whyUnavailable(name) == null) {
                find(name);
            }
            audit.line(caller.name, name, "filter.delete").writeAfter(() -> store.delete(name));
        }
    }

    public Cluster cluster(Caller caller) {
        caller.requireForAll(Operation.ADMINISTER);
        return cluster()
                .orElseThrow(() -> Refusal.notFound(
                        "This is a single node. Set urlsieve.cluster.address and .members to run a cluster."));
    }

    /** The stored filters that could not be opened. */
    public List<Unavailable> unavailable(Caller caller) {
        return store.unavailable().stream()
                .filter(filter -> filter.name() == null ? caller.reachesAll() : caller.reaches(filter.name()))
                .sorted(Comparator.comparing(Unavailable::message))
                .toList();
    }

    /** For the service's own probes and metrics, as are the next three. */
    public Optional<Cluster> cluster() {
        return store instanceof Cluster cluster ? Optional.of(cluster) : Optional.empty();
    }

    public int countUnavailable() {
        return store.unavailable().size();
    }

    public boolean isFailing(Filter filter) {
        return store.isFailing(filter.name());
    }

    public boolean awaitsAFeed() {
        return subscriptions.isAnyAwaited();
    }

    private void enter(Caller caller, Operation operation, String name) {
        caller.require(operation, name);
        if (operation != Operation.CHECK && name.indexOf(Blacklist.POLICY_MARK) >= 0) {
            throw Refusal.invalid(
                    "A name with @ is that of a policy, which only a check can use. Leave the policy out.");
        }
        awaitCurrent();
    }

    private void awaitCurrent() {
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
    private boolean createUnlessRaced(String keyName, String name, FilterSettings settings) {
        return Refusal.falseIf(Refusal.Kind.CONFLICT, () -> {
            checkCanAdd(name);
            try (FilterStore.Draft draft = store.draft(name, new FilterDefinition(settings, seeds.nextLong()), null)) {
                audit.line(keyName, name, "filter.create")
                        .with("settings", settings.asRequest())
                        .writeAfter(draft::publish);
                return true;
            }
        });
    }

    private void checkCanAdd(String name) {
        if (filters.containsKey(Fields.name("filter", name))) {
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
        public AuditLog audit() {
            return audit;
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
                Feeds feeds = subscriptions.start(
                        name,
                        rules.sources(),
                        (source, count) -> audit.line(AuditLog.BY_SCHEDULE, name, "source.refresh")
                                .with("source", source)
                                .with("rules", count)
                                .write());
                filter = new Blacklist(name, rules, feeds, workers, entry);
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
