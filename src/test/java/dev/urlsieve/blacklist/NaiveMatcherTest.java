package dev.urlsieve.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.urlsieve.blacklist.match.Check;
import dev.urlsieve.blacklist.match.Verdicts;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Feed;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.blacklist.source.Loading;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random rules, changes, restarts and restores, against a loop over every rule. */
class NaiveMatcherTest {
    private static final String MANUAL = "manual";

    private final Random random = new Random(1);
    private final Map<List<Object>, NaiveRule> rules = new LinkedHashMap<>();
    private final Map<String, Loaded> current = new HashMap<>();
    private final Map<String, Loaded> previous = new HashMap<>();

    /** The sources that decide in the comparison under way. */
    private Predicate<String> decides;

    private record Loaded(List<NaiveRule> rules, Mode mode) {}

    private final Multiset<String> verdicts = HashMultiset.create();

    @Test
    void agreesOnEveryVerdictAndItsPrecedence(@TempDir Path root) throws IOException {
        try (TestStore test = new TestStore(root)) {
            String name = "b";
            test.create(name, "{'kind': 'blacklist', 'expectedInsertions': 5, 'falsePositiveRate': 0.5}");
            for (int step = 0; step < 800; step++) {
                switch (random.nextInt(60)) {
                    case 0 -> test.reopen();
                    case 1, 2, 3 -> test.upkeep();
                    case 4 -> {
                        test.restore(name + "b", test.backup(name));
                        name += "b";
                    }
                    case 5, 6, 7 -> rollBack((RuleSet) test.get(name), "feed" + random.nextInt(3));
                    default -> change((RuleSet) test.get(name));
                }
                compare((RuleSet) test.get(name), null);
                compare((RuleSet) test.get(name), "feed" + random.nextInt(3));
            }
        }
        for (Scope scope : Scope.values()) {
            assertThat(List.of(verdicts.count("block " + scope), verdicts.count("allow " + scope)))
                    .as("verdicts by a rule of scope %s", scope)
                    .allMatch(count -> count > 20);
        }
    }

    private void change(RuleSet blacklist) {
        NaiveRule rule = rule(MANUAL, pick(Tier.BLOCK, Tier.BLOCK, Tier.ALLOW, Tier.ALLOW, Tier.IMPORTANT_ALLOW));
        List<NaiveRule> manual =
                rules.values().stream().filter(it -> it.source().equals(MANUAL)).toList();
        int choice = random.nextInt(10);
        if (choice < 4) {
            Outcome outcome = blacklist.add(Batches.of(rule.entry()), rule.options(), null);
            NaiveRule old = rules.put(rule.identity(), rule);
            assertThat(outcome.answers().yes() == 1).isEqualTo(old == null);
            assertThat(outcome.updated().isEmpty()).isEqualTo(old == null || old.tier() == rule.tier());
        } else if (choice < 7) {
            NaiveRule gone = manual.size() > 6 ? manual.get(0) : rule;
            assertThat(blacklist
                                    .remove(Batches.of(gone.entry()), gone.options(), null)
                                    .answers()
                                    .yes()
                            == 1)
                    .isEqualTo(rules.remove(gone.identity()) != null);
            if (manual.size() > 12) {
                change(blacklist);
            }
        } else {
            replaceAFeed(blacklist);
        }
    }

    private void replaceAFeed(RuleSet blacklist) {
        String source = "feed" + random.nextInt(3);
        boolean onlyAllows = random.nextInt(5) == 0;
        List<NaiveRule> feed = Stream.generate(() ->
                        rule(source, onlyAllows ? Tier.ALLOW : random.nextBoolean() ? Tier.BLOCK : pick(Tier.values())))
                .limit(random.nextInt(1, 14))
                .toList();
        Mode mode = random.nextInt(6) == 0 ? Mode.MONITOR : Mode.ENFORCE;
        previous.put(source, use(source, new Loaded(feed, mode)));
        Feed entries = sink -> feed.forEach(it -> sink.add(
                Batches.of(it.entry()).reread(0, Entries.reader(RuleOptions.of(Map.of("scope", "" + it.scope())))),
                it.tier()));
        blacklist.sources().replace(source, entries, Loading.upload(null, mode));
    }

    private void rollBack(RuleSet blacklist, String source) {
        Loaded before = previous.remove(source);
        if (before == null) {
            assertThatThrownBy(() -> blacklist.sources().rollBack(source, false))
                    .isInstanceOf(Refusal.class);
        } else {
            blacklist.sources().rollBack(source, false);
            use(source, before);
        }
    }

    /** Returns what it replaces. */
    private Loaded use(String source, Loaded next) {
        rules.values().removeIf(it -> it.source().equals(source));
        next.rules.forEach(it -> rules.put(it.identity(), it));
        return current.put(source, next);
    }

    /** @param policy it takes the source of the same name */
    private void compare(RuleSet blacklist, String policy) {
        if (policy != null && !blacklist.policies().all().containsKey(policy)) {
            blacklist.putPolicy(policy, Policy.of(List.of(), List.of(policy)));
        }
        decides = source -> source.equals(MANUAL)
                || (current.get(source).mode == Mode.ENFORCE
                        && (policy == null
                                || policy.equals(source)
                                || current.get(source).rules.stream().noneMatch(NaiveRule::blocks)));
        Check check = new Check(Check.Detail.RULE, policy, Check.NO_GUESSES, bytes -> {});
        List<String> urls = Stream.generate(
                        () -> "https://" + (random.nextInt(6) == 0 ? address() : host()) + path() + query())
                .limit(30)
                .toList();
        List<String> wrapped = urls.stream()
                .map(url -> "https://www.google.com/url?q=" + URLEncoder.encode(url, UTF_8))
                .toList();
        Verdicts actual = blacklist.check(Batches.of(urls), check);
        Answers unwrapped = blacklist.check(Batches.of(wrapped), check).answers();
        for (int i = 0; i < urls.size(); i++) {
            URI url = URI.create(urls.get(i));
            List<NaiveRule> matching = matching(url);
            boolean isBlocked = isBlocked(url);
            assertThat(actual.answers().get(i) == 1)
                    .as("%s by %s", url, matching)
                    .isEqualTo(isBlocked);
            assertThat(unwrapped.get(i) == 1)
                    .as(wrapped.get(i))
                    .isEqualTo(isBlocked || isBlocked(URI.create(wrapped.get(i))));
            Rule named = actual.rules().get(i);
            assertThat(named == null).isEqualTo(matching.isEmpty());
            if (named != null) {
                assertThat(named.action() == Action.BLOCK).isEqualTo(isBlocked);
                assertThat(matching).anyMatch(it -> it.source().equals(named.source()) && it.scope() == named.scope());
                verdicts.add(named.action() + " " + named.scope());
            }
        }
        assertThat(blacklist.stats().insertions()).isEqualTo(rules.size());
    }

    private List<NaiveRule> matching(URI url) {
        return rules.values().stream()
                .filter(it -> decides.test(it.source()) && it.matches(url))
                .toList();
    }

    private boolean isBlocked(URI url) {
        List<NaiveRule> matching = matching(url);
        Optional<NaiveRule> manual = matching.stream()
                .filter(it -> it.source().equals(MANUAL))
                .max(Comparator.<NaiveRule>comparingDouble(it -> it.specificity(url))
                        .thenComparing(it -> !it.blocks()));
        return manual.filter(NaiveRule::blocks).isPresent()
                || matching.stream()
                        .filter(it -> it.blocks() && !it.source().equals(MANUAL))
                        .anyMatch(block ->
                                matching.stream().noneMatch(allow -> !allow.blocks() && clears(allow, block, url)));
    }

    private boolean clears(NaiveRule allow, NaiveRule block, URI url) {
        if (allow.source().equals(MANUAL)
                || rules.values().stream().noneMatch(it -> it.source().equals(allow.source()) && it.blocks())) {
            return allow.tier() == Tier.IMPORTANT_ALLOW || !allow.isForSite(url) || block.isForSite(url);
        }
        return allow.source().equals(block.source())
                && switch (allow.tier()) {
                    case IMPORTANT_ALLOW -> true;
                    case ALLOW -> block.tier() == Tier.BLOCK;
                    default -> block.tier() == Tier.BLOCK && allow.specificity(url) >= block.specificity(url);
                };
    }

    private NaiveRule rule(String source, Tier tier) {
        Scope scope = random.nextInt(4) == 0 ? Scope.URL : pick(Scope.values());
        int first = random.nextInt(16);
        String entry = switch (scope) {
            case URL -> "http://" + host() + path() + query();
            case PREFIX -> "http://" + host() + path();
            case HOST, DOMAIN, SUBDOMAINS -> host();
            case RANGE -> "192.0.2.%d-192.0.2.%d".formatted(first, first + random.nextInt(1, 6));
            case PATTERN ->
                pick("||" + host(), "||b.*", ".example", "||aa.")
                        + pick("/a", "^aa", "*/a/", "/*b=")
                        + pick("^", "*", "|");
            case REGEX -> pick("^aa?\\.", "b\\.(a|www)\\.", "/aa/", "[ab]=2") + pick("", "a", "e", ".*a$");
        };
        return new NaiveRule(scope, entry, tier, source);
    }

    private String host() {
        return repeat(random.nextInt(1, 3), "a.", "aa.", "b.", "www.") + "example";
    }

    private String address() {
        return "192.0.2." + random.nextInt(22);
    }

    private String path() {
        String path = repeat(random.nextInt(3), "/a", "/aa");
        return path.isEmpty() || random.nextInt(4) == 0 ? path + "/" : path;
    }

    private String query() {
        return repeat(pick(0, 0, 1, 2, 3), "&a=1", "&a=2", "&b=2").replaceFirst("&", "?");
    }

    private String repeat(int times, String... choices) {
        return Stream.generate(() -> pick(choices)).limit(times).collect(Collectors.joining());
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
