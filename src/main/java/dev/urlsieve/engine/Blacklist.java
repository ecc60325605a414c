package dev.urlsieve.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.Outcome;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.command.Imported;
import dev.urlsieve.blacklist.match.Check;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.scan.Link;
import dev.urlsieve.subscription.Feeds;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Is this URL blacklisted? */
public final class Blacklist extends Filter {
    /** Stands between a blacklist's name and a policy's. */
    public static final char POLICY_MARK = '@';

    public static final String EXPLAIN = "explain";

    /** Each URL is tried against up to a hundred expressions, whose time grows with its length. */
    private static final int SHORT_URL_BYTES = 2 * 1024;

    private static final long RULE_BYTES = 200;

    /** A rule is copied into keys and checks, and escaping can triple it. */
    private static final long RULE_COPIES = 6;

    record IndexedRule(int index, Rule rule) {}

    record Explanation(int index, List<Rule> matches) {}

    record ChangedRule(String pattern, Scope scope, Action action) {
        static ChangedRule of(byte[] key) {
            return new ChangedRule(StoreKeys.target(key).text(), StoreKeys.scope(key), StoreKeys.tier(key).action);
        }
    }

    private final RuleSet rules;
    private final Feeds feeds;
    private final @Nullable String policy;

    Blacklist(String name, RuleSet rules, Feeds feeds, Workers workers, MapEntry entry) {
        super(name, rules, workers, entry);
        this.rules = rules;
        this.feeds = feeds;
        policy = null;
    }

    private Blacklist(Blacklist whole, String policy) {
        super(whole);
        rules = whole.rules;
        feeds = whole.feeds;
        this.policy = policy;
    }

    public Sources sources() {
        return rules.sources();
    }

    public Feeds feeds() {
        return feeds;
    }

    public Curator curatedBy(Caller caller) {
        return new Curator(this, rules, caller);
    }

    /** Checks a text's links. {@code memory} is told what the work takes, and may refuse. */
    public ScanResult scan(List<Link> links, boolean explains, int maxUrlBytes, LongConsumer memory) {
        UrlBatch urls = UrlBatch.of(Lists.transform(links, Link::url), maxUrlBytes);
        Check check = new Check(
                explains ? Check.Detail.MATCHES : Check.Detail.RULE,
                policy,
                item -> links.get(item).isGuess(),
                memory);
        Verdicts verdicts = throughClears(filter -> ((Blacklist) filter).rules.check(urls, check));
        count(Operation.CHECK, verdicts.answers());
        return ScanResult.of(links, urls, verdicts, explains);
    }

    @Override
    public boolean answersAtOnce(Operation operation) {
        return false;
    }

    @Override
    public List<String> optionNames(Operation operation) {
        return operation == Operation.CHECK ? List.of(EXPLAIN) : RuleOptions.FIELDS;
    }

    @Override
    public ImportResult importList(ListFile file, Map<String, String> fields, Caller caller) {
        RuleOptions options = RuleOptions.of(fields).by(caller.name);
        FeedReader feed = new FeedReader(file, options);
        AuditLog.Line line = audit(caller.name, "rules.import").withAll(fields);
        Imported imported = line.attempt(() -> rules.importRules(feed, options));
        line.with("added", imported.added()).with("updated", imported.updated()).write();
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

    /** The same rules, as that policy takes them. Each check looks the policy up. */
    Blacklist under(String policyName) {
        return new Blacklist(this, policyName);
    }

    @Override
    Filter successor() {
        Filter next = super.successor();
        return policy != null && next instanceof Blacklist whole ? whole.under(policy) : next;
    }

    @Override
    DataInputStream keptThroughClear() {
        return Records.open(rules.setup());
    }

    @Override
    @Nullable
    CompletableFuture<UrlResult> tryAtOnce(UrlRequest request) {
        if (request.operation() != Operation.CHECK || request.urls().textBytes() > SHORT_URL_BYTES) {
            return null;
        }
        Check check = checkOf(request);
        Verdicts verdicts = rules.checkInMemory(request.urls(), check);
        return verdicts == null ? null : completedFuture(checked(request, check, verdicts));
    }

    @Override
    CompletableFuture<UrlResult> apply(UrlRequest request) {
        UrlBatch urls = request.urls();
        if (request.operation() == Operation.CHECK) {
            Check check = checkOf(request);
            return completedFuture(checked(request, check, rules.check(urls, check)));
        }
        RuleOptions options = RuleOptions.of(request.options()).by(request.keyName());
        request.memory().accept(RULE_COPIES * urls.textBytes() + RULE_BYTES * urls.size());
        boolean adds = request.operation() == Operation.ADD;
        AuditLog.Line line =
                audit(request.keyName(), adds ? "rules.add" : "rules.remove").withAll(request.options());
        Outcome outcome = line.attempt(() -> adds
                ? rules.add(urls, options, request.idempotencyKey())
                : rules.remove(urls, options, request.idempotencyKey()));
        line.writeFor("rules", Lists.transform(outcome.changed(), ChangedRule::of));
        return completedFuture(changed(request, outcome, adds ? "overridden" : "stillBlocked"));
    }

    private Check checkOf(UrlRequest request) {
        Check.Detail detail = Fields.isTrue(EXPLAIN, request.options().get(EXPLAIN))
                ? Check.Detail.MATCHES
                : request.single() ? Check.Detail.RULE : Check.Detail.NONE;
        return new Check(detail, policy, Check.NO_GUESSES, request.memory());
    }

    private UrlResult checked(UrlRequest request, Check check, Verdicts verdicts) {
        Map<String, Object> details = new LinkedHashMap<>();
        if (request.single()) {
            verdicts.answers().errors().forEach(error -> details.put("reason", error.reason()));
            verdicts.unwrapped().values().forEach(inner -> details.put("unwrapped", inner));
            verdicts.rules().values().forEach(rule -> details.put("rule", rule));
        }
        if (check.detail() == Check.Detail.MATCHES && request.single()) {
            details.put("matches", verdicts.matches().getOrDefault(0, List.of()));
        } else if (check.detail() == Check.Detail.MATCHES) {
            details.put(
                    "explanations",
                    verdicts.matches().entrySet().stream()
                            .map(item -> new Explanation(item.getKey(), item.getValue()))
                            .toList());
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
