package dev.urlsieve.blacklist.command;

import com.google.common.primitives.Booleans;
import dev.urlsieve.blacklist.match.RuleMatcher;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleBatches;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.AddResult;
import dev.urlsieve.blacklist.source.Edition;
import dev.urlsieve.blacklist.source.FeedLoader;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.blacklist.source.SourceTable;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes changes in this process's own store. */
public record LocalChanges(ManualRules manual, SourceTable sources, FeedLoader loader, RuleMatcher matcher)
        implements RuleChanges {
    @Override
    public AddResult add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        return add(keys, options, request, false, now);
    }

    AddResult add(
            List<byte[]> keys,
            RuleOptions options,
            IdempotencyLog.@Nullable Request request,
            boolean isLogged,
            long now) {
        RuleNote note = options.note(RuleNote.NONE, now);
        return manual.add(keys, rule -> note, request, isLogged, now);
    }

    @Override
    public AddResult remove(List<byte[]> keys, IdempotencyLog.@Nullable Request request, long now) {
        return remove(keys, request, false, now);
    }

    AddResult remove(List<byte[]> keys, IdempotencyLog.@Nullable Request request, boolean isLogged, long now) {
        // A check that began before a rule's replacement was added might otherwise find neither.
        sources.awaitRunningChecks();
        return manual.remove(keys, request, isLogged, now);
    }

    @Override
    public Imported importRules(Feed feed, RuleOptions options, long now) {
        return loader.load(SourceInfo.MANUAL, feed, options.category(), Mode.ENFORCE, staged -> {
            try {
                manual.checkRoomFor(staged);
                return copyToManual(staged, options, now);
            } finally {
                loader.discard(staged);
            }
        });
    }

    @Override
    public long replace(String source, Feed feed, Loading loading, long now) {
        return sources.replace(source, feed, loading, now);
    }

    @Override
    public void rollBack(String source, boolean pauses) {
        sources.rollBack(source, pauses);
    }

    @Override
    public void setPaused(String source, boolean paused) {
        sources.setPaused(source, paused);
    }

    @Override
    public void unsubscribe(String source) {
        sources.unsubscribe(source);
    }

    @Override
    public boolean putPolicy(String name, @Nullable Policy policy) {
        return matcher.policies().put(name, policy);
    }

    @Override
    public void noteCurrent(String source, long now) {
        sources.noteCurrent(source, now);
    }

    @Override
    public void noteFailure(String source, String error) {
        sources.noteFailure(source, error);
    }

    @Override
    public void drop(String source) {
        sources.drop(source);
    }

    private Imported copyToManual(Edition staged, RuleOptions options, long now) {
        AtomicLong added = new AtomicLong();
        AtomicLong updated = new AtomicLong();
        AtomicLong overridden = new AtomicLong();
        try {
            loader.forEachBatch(staged, rules -> {
                AddResult result = manual.add(
                        asManual(rules, options),
                        rule -> options.note(RuleNote.decode(rules.get(rule).note()), now),
                        null,
                        true,
                        now);
                added.addAndGet(Booleans.countTrue(result.areNew()));
                updated.addAndGet(result.updated().count());
            });
            loader.forEachBatch(
                    staged,
                    rules -> overridden.addAndGet(
                            matcher.outranking(asManual(rules, options)).size()));
        } catch (Refusal refusal) {
            throw refusal.after(added + " of its rules were added before that.", Map.of("added", added.get()));
        }
        return new Imported(
                added.get(), Math.max(0, staged.entriesRead - added.get()), updated.get(), overridden.get());
    }

    private static List<byte[]> asManual(List<RuleBatches.Stored> rules, RuleOptions options) {
        return rules.stream()
                .map(rule -> ManualRules.key(
                        StoreKeys.target(rule.key()),
                        options.action() == Action.ALLOW ? options.tier() : manualTier(rule)))
                .toList();
    }

    /** A list's $important counts inside that list only, but an exported allow keeps its rank. */
    private static Tier manualTier(RuleBatches.Stored rule) {
        Tier tier = StoreKeys.tier(rule.key());
        return Tier.of(
                tier.action,
                tier == Tier.IMPORTANT_ALLOW && RuleNote.decode(rule.note()).createdBy() != null);
    }
}
