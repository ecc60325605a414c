package dev.urlsieve.blacklist;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.blacklist.command.CommandLog;
import dev.urlsieve.blacklist.command.Commands;
import dev.urlsieve.blacklist.command.Imported;
import dev.urlsieve.blacklist.command.LocalChanges;
import dev.urlsieve.blacklist.command.RuleChanges;
import dev.urlsieve.blacklist.index.LiveIndex;
import dev.urlsieve.blacklist.match.Check;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.blacklist.match.RuleMatcher;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleBackup;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.source.AddResult;
import dev.urlsieve.blacklist.source.Difference;
import dev.urlsieve.blacklist.source.FeedLoader;
import dev.urlsieve.blacklist.source.FormatUpgrade;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.PolicyTable;
import dev.urlsieve.blacklist.source.RuleListing;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.RuleSetSnapshot;
import dev.urlsieve.blacklist.source.SourceTable;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.url.CheckedUrlReader;
import dev.urlsieve.url.InvalidUrlException;
import java.io.DataInput;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rules that block or allow URLs. Every hit in memory is confirmed in the store, so nothing is blocked by chance.
 * It fails closed: a URL that can't be read is blocked, and none is clean while a required feed has yet to load.
 */
public final class RuleSet implements UrlFilter {

    private final FilterSettings settings;
    private final Hasher128 hasher;
    private final RuleStore store;
    private final InstantSource clock;
    private final LiveIndex index;
    private final FeedLoader loader;
    private final SourceTable sources;
    private final ManualRules manual;
    private final RuleMatcher matcher;
    private final FormatUpgrade upgrade;
    private final LocalChanges local;
    private final RuleChanges changes;
    private final PolicyTable policies;
    private final HitLog hits = new HitLog();
    private final @Nullable CommandLog log;

    /**
     * Reads the whole store, from which the index is derived. With a log, it is one of several replicas, and must be
     * told when it has {@link #caughtUp}.
     */
    public RuleSet(FilterDefinition definition, RuleStore store, Resources resources, @Nullable CommandLog log)
            throws IOException {
        this.settings = definition.settings();
        this.hasher = Fingerprints.hasher(definition.seed());
        this.store = store;
        this.clock = resources.clock();
        this.log = log;
        policies = new PolicyTable(store);
        index = new LiveIndex(definition, SourceTable.likelyRules(store), resources.filterMemory());
        try {
            loader = new FeedLoader(store, index);
            sources = new SourceTable(store, loader);
            manual = new ManualRules(sources.manual, store, index, resources);
            upgrade = new FormatUpgrade(store, sources, index, manual);
            if (log == null) {
                upgrade.run();
            }
        } catch (IOException | RuntimeException e) {
            index.close();
            throw e;
        }
        matcher = new RuleMatcher(sources, policies, index, store, resources);
        local = new LocalChanges(manual, sources, loader, matcher);
        changes = log == null ? local : new Commands(log);
    }

    @Override
    public Answers check(UrlBatch urls) {
        return check(urls, new Check(Check.Detail.NONE)).answers();
    }

    public Verdicts check(UrlBatch urls, Check check) {
        return requireNonNull(answered(check, () -> matcher.check(urls, check)));
    }

    /** The same, but null if it would have to wait for the store or for a change. */
    public @Nullable Verdicts checkInMemory(UrlBatch urls, Check check) {
        return answered(check, () -> matcher.checkInMemory(urls, check));
    }

    @Override
    public Answers add(UrlBatch urls, @Nullable String idempotencyKey) {
        return add(urls, RuleOptions.DEFAULTS, idempotencyKey).answers();
    }

    /** Adds manual rules, and names for each item any rule that outranks it. */
    public Outcome add(UrlBatch urls, RuleOptions options, @Nullable String idempotencyKey) {
        Entries entries = Entries.toAdd(urls, options);
        AddResult result =
                changes.add(entries.keys, options, request(idempotencyKey, options.digest(), urls), clock.millis());
        return entries.outcome(
                entries.items.answer(result.areNew()),
                result.isRepeat(),
                result.updated(),
                matcher.outranking(entries.keys));
    }

    @Override
    public Answers remove(UrlBatch urls) {
        return remove(urls, RuleOptions.DEFAULTS, null).answers();
    }

    /** Removes manual rules, and names for each item any rule that still blocks it. */
    public Outcome remove(UrlBatch urls, RuleOptions options, @Nullable String idempotencyKey) {
        Entries entries = new Entries(urls, new Removals(options, manual));
        var request = request(idempotencyKey, "remove " + options.action() + options.digest(), urls);
        AddResult removed = changes.remove(entries.keyOfEachItem(), request, clock.millis());
        return entries.outcome(
                entries.answerEachItem(removed.areNew()),
                removed.isRepeat(),
                IntStream.empty(),
                matcher.blocking(entries.keys));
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
    public CommandLog.Result apply(DataInput command, boolean isLogged) throws IOException {
        return Commands.apply(command, isLogged, local, upgrade);
    }

    /** For a replica that has reached its log's end. Until then, commands of format 1 may still come. */
    public void caughtUp() {
        upgrade.run();
    }

    /** An item as a check reads it. */
    @Override
    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return urls.read(index, new CheckedUrlReader()).toString();
    }

    public Sources sources() {
        return new Sources(sources, changes, clock);
    }

    /** What an upload would change. */
    public Difference compare(String source, Feed feed) {
        Sources.checkName(source);
        return loader.compare(source, feed, sources);
    }

    public PolicyTable policies() {
        return policies;
    }

    /** Null deletes it. Says whether it is new. */
    public boolean putPolicy(String name, @Nullable Policy policy) {
        return changes.putPolicy(Fields.name("policy", name), policy);
    }

    /** Of all replicas. */
    public HitLog.Report hits() {
        return log == null ? ownHits() : log.gatherHits().stream().reduce(HitLog.Report.NONE, HitLog.Report::plus);
    }

    public HitLog.Report ownHits() {
        return hits.report(sources.list());
    }

    /** The rules of one source or, with none, all that are enforced. */
    public RuleListing listing(@Nullable String source) {
        return RuleListing.of(source, sources.snapshot(), store, clock.millis());
    }

    /** The policies and subscriptions, as a backup of a blacklist with no rules. */
    public byte[] setup() {
        return Records.encode(0, out -> RuleBackup.write(store, RuleBackup.Contents.SETUP, out));
    }

    public RulePage rules(RulePage.Query query) {
        return sources.readSteadily(snapshot -> RulePage.read(query, snapshot, store, clock.millis()));
    }

    /** Patterns of block rules. */
    @Override
    public List<String> sample(int count) {
        return sources.readSteadily(snapshot -> index.sample()
                .filter(target -> hasBlockRule(target, snapshot))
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
        if (!loader.isLoading() && index.isOutgrownOrStale(sources.rules())) {
            manual.betweenChanges(() -> index.beginNext(sources.rules()));
            index.finishNext(store, loader::isWanted);
        }
    }

    /** Gives the memory back to its budgets. */
    public void close() {
        index.close();
        manual.close();
    }

    private IdempotencyLog.@Nullable Request request(@Nullable String key, String options, UrlBatch urls) {
        return key == null
                ? null
                : IdempotencyLog.Request.of(
                        key, urls.digest(Fingerprints.hasher(hasher.hashCharsToLong(options))), hasher);
    }

    private @Nullable Verdicts answered(Check check, Supplier<@Nullable Verdicts> judge) {
        // Asked first, since a feed that loads during the check may be missing from it.
        String whyIncomplete = sources.whyIncomplete();
        Verdicts verdicts = judge.get();
        if (whyIncomplete != null && verdicts != null && verdicts.answers().no() > 0) {
            throw Refusal.unavailable(whyIncomplete);
        }
        if (verdicts != null) {
            verdicts.hits().countIn(hits, check.policy(), clock);
        }
        return verdicts;
    }

    private boolean hasBlockRule(Target target, RuleSetSnapshot snapshot) {
        List<byte[]> keys = snapshot.tables.stream()
                .filter(table ->
                        table.tier().action == Action.BLOCK && table.edition().mayHave(table.tier(), target.scope()))
                .map(table -> StoreKeys.rule(table.edition().number, table.tier(), target))
                .toList();
        return store.get(keys).stream().anyMatch(value -> RuleNote.isLive(value, clock.millis()));
    }
}
