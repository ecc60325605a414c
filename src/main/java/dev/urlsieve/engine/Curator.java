package dev.urlsieve.engine;

import com.google.common.collect.Sets;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.source.Difference;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.PolicyTable;
import dev.urlsieve.blacklist.source.RuleListing;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.subscription.FeedSettings;
import dev.urlsieve.subscription.FeedSpec;
import dev.urlsieve.subscription.Feeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A blacklist's sources, subscriptions and policies, for one caller, whose changes go into the audit log. */
public final class Curator {
    /** What became of a file for a source. With a difference, it was a dry run. */
    public record Upload(
            long rules,
            FeedReader feed,
            @Nullable String category,
            Mode mode,
            List<String> warnings,
            @Nullable Difference difference) {}

    private final Blacklist blacklist;
    private final RuleSet rules;
    private final Sources sources;
    private final Feeds feeds;
    private final Caller caller;

    Curator(Blacklist blacklist, RuleSet rules, Caller caller) {
        this.blacklist = blacklist;
        this.rules = rules;
        this.caller = caller;
        sources = rules.sources();
        feeds = blacklist.feeds();
    }

    public RulePage rules(RulePage.Query query) {
        return rules.rules(query);
    }

    public RuleListing listing(@Nullable String source) {
        return rules.listing(source);
    }

    /** Of all members. */
    public HitLog.Report hits() {
        return rules.hits();
    }

    public List<SourceInfo> sources() {
        return sources.list();
    }

    public SourceInfo source(String name) {
        return sources.find(name).orElseThrow(() -> SourceInfo.missing(name));
    }

    public boolean isSubscribed(String source) {
        return feeds.find(source).isPresent();
    }

    public Upload upload(String source, ListFile file, RuleOptions options, Mode mode, boolean isDryRun) {
        FeedReader feed = new FeedReader(file, options);
        String category = sources.table().categoryOf(source, options.category());
        if (isDryRun) {
            Difference difference = rules.compare(source, feed);
            return new Upload(difference.rules(), feed, category, mode, feed.warnings(), difference);
        }
        AuditLog.Line line =
                line("source.upload", source).with("category", category).with("mode", mode);
        long count = line.attempt(() -> sources.replace(source, feed, Loading.upload(category, mode)));
        line.with("rules", count).write();
        List<String> warnings = new ArrayList<>(feed.warnings());
        if (feeds.find(source).filter(it -> !it.isPaused()).isPresent()) {
            warnings.add(
                    "The source has a subscription, whose next refresh replaces these rules. To keep them, POST to sources/"
                            + source + "/pause.");
        }
        return new Upload(count, feed, category, mode, warnings, null);
    }

    public void drop(String source) {
        feeds.find(source).ifPresent(subscription -> {
            String instead = subscription.spec().isConfigured()
                    ? "Take the feed out of the configuration and restart"
                    : "DELETE subscriptions/" + source;
            throw Refusal.conflict(("The source '%s' has a subscription, which would load it again. %s first."
                            + " To undo its last refresh, POST to sources/%1$s/rollback.")
                    .formatted(source, instead));
        });
        line("source.drop", source).writeAfter(() -> sources.drop(source));
    }

    public void rollBack(String source) {
        // Its feed may be configured on other members only.
        boolean pauses = isSubscribed(source) || !source(source).version().isEmpty();
        line("source.rollback", source).writeAfter(() -> sources.rollBack(source, pauses));
    }

    public void setPaused(String source, boolean paused) {
        if (sources.find(source).filter(SourceInfo::isPaused).isEmpty()) {
            feeds.get(source);
        }
        line(paused ? "source.pause" : "source.resume", source).writeAfter(() -> sources.setPaused(source, paused));
    }

    /** Fetches a subscribed feed now. */
    public void refresh(String source, boolean acceptsShrink) {
        AuditLog.Line line = line("source.refresh", source);
        line.attempt(() -> {
            feeds.get(source)
                    .refreshNow(
                            acceptsShrink, count -> line.with("rules", count).write());
            return true;
        });
    }

    public Feeds subscriptions() {
        caller.require(Operation.ADMINISTER);
        return feeds;
    }

    /** Says whether it is new. */
    public boolean subscribe(String source, FeedSettings settings, boolean acceptsShrink) {
        boolean isNew = subscriptions().find(source).isEmpty();
        FeedSpec spec = feeds.check(source, settings);
        AuditLog.Line line = line("subscription.put", source)
                .with("server", spec.server())
                .with("category", spec.rules().category())
                .with("mode", spec.mode());
        line.with("rules", line.attempt(() -> feeds.subscribe(spec, acceptsShrink)))
                .write();
        return isNew;
    }

    public void unsubscribe(String source) {
        line("subscription.delete", source).writeAfter(() -> subscriptions().unsubscribe(source));
    }

    public PolicyTable policies() {
        return rules.policies();
    }

    /** Says whether it is new. */
    public boolean putPolicy(String name, Policy policy) {
        AuditLog.Line line = blacklist
                .audit(caller.name, "policy.put")
                .with("policy", name)
                .with("categories", policy.categories())
                .with("sources", policy.sources());
        boolean isNew = line.attempt(() -> rules.putPolicy(name, policy));
        line.write();
        return isNew;
    }

    public void deletePolicy(String name) {
        blacklist
                .audit(caller.name, "policy.delete")
                .with("policy", name)
                .writeAfter(() -> rules.putPolicy(name, null));
    }

    /** A policy may name what is still to come, but so does one with a typo. */
    public List<String> warningsFor(Policy policy) {
        List<SourceInfo> all = sources.list();
        Set<String> categories =
                all.stream().flatMap(source -> source.categories().stream()).collect(Collectors.toSet());
        return Stream.concat(
                        Sets.difference(policy.categories(), categories).stream()
                                .map("No rule is in the category '%s'."::formatted),
                        policy.sources().stream()
                                .filter(name -> sources.find(name).isEmpty())
                                .map("There is no source named '%s'."::formatted))
                .toList();
    }

    private AuditLog.Line line(String change, String source) {
        return blacklist.audit(caller.name, change).with("source", source);
    }
}
