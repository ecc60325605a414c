package dev.urlsieve.blacklist;

import com.google.common.primitives.Booleans;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Refusal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes changes in this process's own store. */
record LocalChanges(ManualRules manual, SourceTable sources, Editions editions) implements RuleChanges {
    @Override
    public boolean[] add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now) {
        return manual.addUnlessRepeat(keys, options, request, now);
    }

    @Override
    public boolean[] remove(List<byte[]> keys, long now) {
        // A check that began before a rule's replacement was added might otherwise find neither.
        sources.awaitRunningChecks();
        return manual.remove(keys, now);
    }

    @Override
    public Blacklist.Imported importRules(Feed feed, RuleOptions options, long now) {
        return editions.load(Sources.MANUAL, feed, staged -> copyToManual(staged, options, now));
    }

    @Override
    public long replace(String source, Feed feed, String version, long now) {
        return sources.replace(source, feed, version, now);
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

    private Blacklist.Imported copyToManual(Edition staged, RuleOptions options, long now) {
        AtomicLong added = new AtomicLong();
        try {
            editions.forEachBatch(staged, rules -> {
                List<byte[]> keys =
                        rules.stream().map(rule -> asManual(rule, options)).toList();
                added.addAndGet(Booleans.countTrue(manual.add(keys, options, null, now)));
            });
            return new Blacklist.Imported(added.get(), Math.max(0, staged.entriesRead - added.get()));
        } catch (Refusal refusal) {
            throw refusal.after(added + " of its rules were added before that.", Map.of("added", added.get()));
        } finally {
            editions.discard(staged);
        }
    }

    private static byte[] asManual(byte[] rule, RuleOptions options) {
        Action action = options.action() == Action.ALLOW ? Action.ALLOW : StoreKeys.tier(rule).action;
        return ManualRules.key(StoreKeys.target(rule), action);
    }
}
