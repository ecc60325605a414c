package dev.urlsieve.blacklist.command;

import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.source.AddResult;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.filter.IdempotencyLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every way that a blacklist changes. Each carries its timestamp, so that every replica computes the same expiry. */
public interface RuleChanges {
    AddResult add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now);

    /** Marks the rules that were there as new. */
    AddResult remove(List<byte[]> keys, IdempotencyLog.@Nullable Request request, long now);

    Imported importRules(Feed feed, RuleOptions options, long now);

    /** Returns the number of rules. */
    long replace(String source, Feed feed, Loading loading, long now);

    void rollBack(String source, boolean pauses);

    void setPaused(String source, boolean paused);

    void unsubscribe(String source);

    /** Null deletes it. Says whether it is new. */
    boolean putPolicy(String name, @Nullable Policy policy);

    void noteCurrent(String source, long now);

    void noteFailure(String source, String error);

    void drop(String source);
}
