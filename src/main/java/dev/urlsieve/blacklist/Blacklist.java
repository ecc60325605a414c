package dev.urlsieve.blacklist;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.url.CanonicalUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.io.DataInput;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rules that block or allow URLs. Every Bloom filter hit is confirmed in the store, so nothing is blocked by chance.
 * It fails closed: a URL that can't be read is blocked.
 */
public final class Blacklist implements UrlFilter {
    public record Imported(long added, long duplicates) {}

    private final FilterSettings settings;
    private final Hasher128 hasher;
    private final RuleStore store;
    private final Resources resources;
    private final InstantSource clock;
    private final LiveIndex index;
    private final Editions editions;
    private final SourceTable sources;
    private final ManualRules manual;
    private final LocalChanges local;
    private final RuleChanges changes;

    /** Reads the whole store, from which the index is derived. With a log, it is one of several replicas. */
    public Blacklist(FilterDefinition definition, RuleStore store, Resources resources, @Nullable CommandLog log)
            throws IOException {
        this.settings = definition.settings();
        this.hasher = Fingerprints.hasher(definition.seed());
        this.store = store;
        this.resources = resources;
        this.clock = resources.clock();
        index = new LiveIndex(definition, store.estimatedKeys(), resources.filterMemory());
        try {
            editions = new Editions(store, index);
            sources = new SourceTable(store, editions);
            manual = new ManualRules(sources.manual, store, index, resources);
        } catch (IOException | RuntimeException e) {
            index.close();
            throw e;
        }
        local = new LocalChanges(manual, sources, editions);
        changes = log == null ? local : new Commands(log);
    }

    @Override
    public Answers check(UrlBatch urls) {
        return match(urls, false).answers();
    }

    /** A check that also names the rule which blocked or allowed each URL. */
    public Outcome explain(UrlBatch urls) {
        return match(urls, true);
    }

    @Override
    public Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return add(urls, RuleOptions.DEFAULTS, idempotencyKey);
    }

    public Answers add(UrlBatch urls, RuleOptions options, @Nullable String idempotencyKey) {
        Entries entries = new Entries(urls, options);
        IdempotencyLog.Request request = null;
        if (idempotencyKey != null) {
            Hasher128 byOptions = Fingerprints.hasher(hasher.hashCharsToLong(options.toString()));
            request = IdempotencyLog.Request.of(idempotencyKey, urls.digest(byOptions), hasher);
        }
        return entries.items.answer(changes.add(entries.keys, options, request, clock.millis()));
    }

    @Override
    public Answers remove(UrlBatch urls) {
        return remove(urls, RuleOptions.DEFAULTS).answers();
    }

    /** Removes manual rules, and names for each item any rule that still blocks it. */
    public Outcome remove(UrlBatch urls, RuleOptions options) {
        Entries entries = new Entries(urls, options);
        Answers answers = entries.items.answer(changes.remove(entries.keys, clock.millis()));
        SortedMap<Integer, Rule> stillBlocking = new TreeMap<>();
        explain(entries.examples()).rules().forEach((key, rule) -> {
            if (rule.action() == Action.BLOCK) {
                stillBlocking.put(entries.items.item(key), rule);
            }
        });
        return new Outcome(answers, stillBlocking);
    }

    /** Adds a feed's rules as manual ones. Nothing changes until the whole of it has been read. */
    public Imported importRules(Feed feed, RuleOptions options) {
        return changes.importRules(feed, options, clock.millis());
    }

    /**
     * Carries out a command of the log that this blacklist was given. They must come one at a time.
     *
     * @param isLogged false on the replica that tries it first, whose refusal keeps it out of the log
     */
    public CommandLog.Result obey(DataInput command, boolean isLogged) throws IOException {
        return Commands.obey(command, isLogged, local);
    }

    /** An item as a check reads it. */
    @Override
    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return urls.read(index, new CanonicalUrlReader()).toString();
    }

    /** A valid item as an add or remove reads it. */
    public Target target(UrlBatch urls, int index, RuleOptions options) {
        return urls.reread(index, Entries.reader(options));
    }

    public Sources sources() {
        return new Sources(sources, changes, clock);
    }

    public RulePage rules(RulePage.Query query) {
        return sources.readSteadily(lineup -> RulePage.read(query, lineup, store, clock.millis()));
    }

    /** Patterns of block rules. */
    @Override
    public List<String> sample(int count) {
        return sources.readSteadily(lineup -> index.sample()
                .filter(target -> hasBlockRule(target, lineup))
                .map(Target::text)
                .distinct()
                .limit(count)
                .toList());
    }

    @Override
    public FilterSettings settings() {
        return settings;
    }

    @Override
    public FilterStats stats() {
        return new FilterStats(sources.rules(), index.layers());
    }

    /** Slow upkeep, for one background thread: deletes what has expired, and rebuilds the index if it needs that. */
    public void tidy() {
        boolean hasMore;
        do {
            hasMore = manual.purge();
        } while (hasMore);
        // An index sized now would be outgrown at once by the feed that is loading.
        if (!editions.isLoading() && index.isOutgrownOrStale(sources.rules())) {
            manual.betweenChanges(() -> index.beginNext(sources.rules()));
            index.finishNext(store);
        }
    }

    /** Gives the memory back to its budgets. */
    public void close() {
        index.close();
        manual.close();
    }

    private Outcome match(UrlBatch urls, boolean nameRules) {
        // The index is read after the lineup, so it holds at least that lineup's rules.
        return sources.check(lineup -> new Matcher(urls, lineup, index.current(), store, resources, nameRules).run());
    }

    private boolean hasBlockRule(Target target, Lineup lineup) {
        List<byte[]> keys = lineup.tables.stream()
                .filter(table ->
                        table.tier().action == Action.BLOCK && table.edition().mayHave(table.tier(), target.scope()))
                .map(table -> StoreKeys.rule(table.edition().number, table.tier(), target))
                .toList();
        return store.get(keys).stream().anyMatch(value -> RuleNote.isLive(value, clock.millis()));
    }
}
