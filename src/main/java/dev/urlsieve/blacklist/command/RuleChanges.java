package dev.urlsieve.blacklist.command;

import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.source.AddResult;
import dev.urlsieve.filter.IdempotencyLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every way that a blacklist changes. Each carries its timestamp, so that every replica computes the same expiry. */
public interface RuleChanges {
    AddResult add(List<byte[]> keys, RuleOptions options, IdempotencyLog.@Nullable Request request, long now);

    /** Says which rules were there. */
    boolean[] remove(List<byte[]> keys, IdempotencyLog.@Nullable Request request, long now);

    Imported importRules(Feed feed, RuleOptions options, long now);

    /** Returns the number of rules. */
    long replace(String source, Feed feed, String version, double maxShrink, long now);

    void noteCurrent(String source, long now);

    void noteFailure(String source, String error);

    void drop(String source);
}
