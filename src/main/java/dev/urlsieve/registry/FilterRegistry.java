package dev.urlsieve.registry;

import dev.urlsieve.blacklist.Blacklist;
import dev.urlsieve.dedup.DedupFilter;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The admin map. Changes take turns; look-ups never wait. */
public final class FilterRegistry {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}");

    /** Told of each change, in order. */
    public interface Listener {
        void added(NamedFilter filter);

        void removed(NamedFilter filter);
    }

    private final Map<String, NamedFilter> filters = new ConcurrentHashMap<>();
    private final SecureRandom seeds = new SecureRandom();
    private final MemoryBudget budget;
    private final int maxFilters;
    private final Listener listener;

    public FilterRegistry(MemoryBudget budget, int maxFilters, Listener listener) {
        this.budget = budget;
        this.maxFilters = maxFilters;
        this.listener = listener;
    }

    /** Returns false if the filter exists already with these settings. */
    public synchronized boolean create(String name, FilterSettings settings) {
        NamedFilter existing = filters.get(name);
        if (existing != null) {
            if (!existing.filter().settings().equals(settings)) {
                throw new Refusal(
                        Refusal.Kind.CONFLICT,
                        "The filter '" + name + "' exists with other settings. Delete it first, or use another name.");
            }
            return false;
        }
        checkCanAdd(name);
        UrlFilter filter = new DedupFilter(settings, seeds.nextLong(), budget.openAccount());
        NamedFilter named =
                new NamedFilter(name, settings.kind() == FilterKind.BLACKLIST ? new Blacklist(filter) : filter);
        filters.put(name, named);
        listener.added(named);
        return true;
    }

    public NamedFilter get(String name) {
        NamedFilter filter = filters.get(name);
        if (filter == null) {
            throw new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "There is no filter named '" + Refusal.excerpt(name)
                            + "'. Names are case-sensitive; GET /v1/filters lists them, and PUT creates one.");
        }
        return filter;
    }

    public List<NamedFilter> list() {
        return filters.values().stream()
                .sorted(Comparator.comparing(NamedFilter::name))
                .toList();
    }

    public synchronized void delete(String name) {
        NamedFilter named = get(name);
        named.filter().delete();
        filters.remove(name);
        listener.removed(named);
    }

    private void checkCanAdd(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "A filter's name must match " + NAME + ", and '" + Refusal.excerpt(name) + "' doesn't.");
        }
        if (filters.size() >= maxFilters) {
            throw new Refusal(
                    Refusal.Kind.NO_SPACE,
                    "There are " + maxFilters + " filters already. Delete one, or raise urlsieve.limits.filters.");
        }
    }
}
