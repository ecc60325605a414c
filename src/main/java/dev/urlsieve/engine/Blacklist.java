package dev.urlsieve.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.urlsieve.blacklist.Outcome;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.command.Imported;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.subscription.Subscription;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Is this URL blacklisted? */
public final class Blacklist extends Filter {
    /** Each URL is tried against up to a hundred expressions, whose time grows with its length. */
    private static final int SHORT_URL_BYTES = 2 * 1024;

    private static final long RULE_BYTES = 200;

    /** A rule is copied into keys and checks, and escaping can triple it. */
    private static final long RULE_COPIES = 6;

    record IndexedRule(int index, Rule rule) {}

    private final RuleSet rules;
    private final List<Subscription> subscriptions;

    Blacklist(String name, RuleSet rules, List<Subscription> subscriptions, Workers workers, MapEntry entry) {
        super(name, rules, workers, entry);
        this.rules = rules;
        this.subscriptions = subscriptions;
    }

    public Sources sources() {
        return rules.sources();
    }

    public RulePage rules(RulePage.Query query) {
        return rules.rules(query);
    }

    public List<Subscription> subscriptions() {
        return subscriptions;
    }

    /** Fetches a subscribed feed now. */
    public SourceInfo refresh(String source, boolean acceptsShrink) {
        subscriptions.stream()
                .filter(it -> it.spec().source().equals(source))
                .findAny()
                .orElseThrow(() -> Refusal.notFound("No feed is configured as the source '" + Refusal.excerpt(source)
                        + "', so there is nothing to fetch."))
                .refreshNow(acceptsShrink);
        return sources().find(source).orElseThrow(() -> Refusal.unavailable("The source was dropped meanwhile."));
    }

    @Override
    public boolean answersAtOnce(Operation operation) {
        return false;
    }

    @Override
    public List<String> optionNames(Operation operation) {
        return operation == Operation.CHECK ? List.of() : RuleOptions.FIELDS;
    }

    @Override
    public ImportResult importList(ListFile file, Map<String, String> fields) {
        RuleOptions options = RuleOptions.of(fields);
        FeedReader feed = new FeedReader(file, options);
        Imported imported = rules.importRules(feed, options);
        ImportReport report = feed.report();
        tally(Operation.ADD).count(imported.added(), imported.duplicates(), report.skipped());
        return new ImportResult(
                imported.added(),
                imported.duplicates(),
                imported.updated(),
                imported.overridden(),
                report.skipped(),
                report.errors(),
                feed.warnings());
    }

    @Override
    public Optional<Blacklist> asBlacklist() {
        return Optional.of(this);
    }

    @Override
    @Nullable
    CompletableFuture<UrlResult> tryAtOnce(UrlRequest request) {
        Verdicts verdicts =
                request.operation() == Operation.CHECK && request.urls().textBytes() <= SHORT_URL_BYTES
                        ? rules.checkInMemory(request.urls(), request.single())
                        : null;
        return verdicts == null ? null : completedFuture(checked(request, verdicts));
    }

    @Override
    CompletableFuture<UrlResult> apply(UrlRequest request) {
        UrlBatch urls = request.urls();
        if (request.operation() == Operation.CHECK) {
            return completedFuture(checked(request, rules.check(urls, request.single())));
        }
        RuleOptions options = RuleOptions.of(request.options());
        request.memory().accept(RULE_COPIES * urls.textBytes() + RULE_BYTES * urls.size());
        return completedFuture(
                request.operation() == Operation.ADD
                        ? changed(request, rules.add(urls, options, request.idempotencyKey()), "overridden")
                        : changed(request, rules.remove(urls, options, request.idempotencyKey()), "stillBlocked"));
    }

    private UrlResult checked(UrlRequest request, Verdicts verdicts) {
        Map<String, Object> details = new LinkedHashMap<>();
        if (request.single()) {
            verdicts.answers().errors().forEach(error -> details.put("reason", error.reason()));
            verdicts.unwrapped().values().forEach(inner -> details.put("unwrapped", inner));
            verdicts.rules().values().forEach(rule -> details.put("rule", rule));
        }
        return result(request.urls(), verdicts.answers(), details);
    }

    /** @param contrary names the rules that keep the change from having its effect. A remove lists them even if none do */
    private static UrlResult changed(UrlRequest request, Outcome outcome, String contrary) {
        Map<String, Object> details = new LinkedHashMap<>();
        if (!outcome.updated().isEmpty()) {
            details.put("updated", request.single() ? (Object) true : outcome.updated());
        }
        if (request.single() && !outcome.targets().isEmpty()) {
            outcome.contrary().values().forEach(rule -> details.put(contrary + "By", rule));
            Target target = outcome.targets().get(0);
            details.put("scope", target.scope());
            return new UrlResult(outcome.answers(), target::text, details);
        }
        if (!request.single()
                && (request.operation() == Operation.REMOVE
                        || !outcome.contrary().isEmpty())) {
            List<IndexedRule> rules = new ArrayList<>();
            outcome.contrary().forEach((index, rule) -> rules.add(new IndexedRule(index, rule)));
            details.put(contrary, rules);
        }
        return new UrlResult(outcome.answers(), () -> "", details);
    }
}
