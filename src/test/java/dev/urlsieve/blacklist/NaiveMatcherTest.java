package dev.urlsieve.blacklist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.storage.TestStore;
import dev.urlsieve.testing.Batches;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random rules, changes, restarts and restores, against a loop over every rule. */
class NaiveMatcherTest {
    private record Naive(Scope scope, URI url, Action action, boolean important, String source) {
        boolean matches(URI other) {
            boolean sameHost = other.getHost().equals(url.getHost());
            boolean below = other.getHost().endsWith("." + url.getHost());
            return switch (scope) {
                case URL ->
                    sameHost
                            && other.getPath().equals(url.getPath())
                            && (url.getQuery() == null || url.getQuery().equals(other.getQuery()));
                case PREFIX -> sameHost && (other.getPath() + "/").startsWith(url.getPath());
                case HOST -> sameHost;
                case DOMAIN -> sameHost || below;
                case SUBDOMAINS -> below;
            };
        }

        int rank() {
            return (source.equals("manual") ? 0 : important ? 2 : 4) + (action == Action.ALLOW ? 0 : 1);
        }

        RuleOptions options() {
            return RuleOptions.of(Map.of("scope", scope.toString(), "action", action.toString()));
        }
    }

    private final Random random = new Random(1);
    private final Set<Naive> rules = new HashSet<>();

    @Test
    void agreesOnEveryVerdictAndItsPrecedence(@TempDir Path root) throws IOException {
        try (TestStore test = new TestStore(root)) {
            String name = "b";
            test.create(name, "{'kind': 'blacklist', 'expectedInsertions': 5, 'falsePositiveRate': 0.5}");
            for (int step = 0; step < 400; step++) {
                switch (random.nextInt(30)) {
                    case 0 -> test.reopen();
                    case 1, 2 -> test.upkeep();
                    case 3 -> {
                        test.restore(name + "b", test.backup(name));
                        name += "b";
                    }
                    default -> change((Blacklist) test.get(name));
                }
                compare((Blacklist) test.get(name));
            }
        }
    }

    private void change(Blacklist blacklist) {
        Naive rule = rule("manual");
        Optional<Naive> existing =
                rules.stream().filter(it -> it.source.equals("manual")).min(Comparator.comparing(Naive::toString));
        int choice = random.nextInt(7);
        if (choice < 2) {
            assertThat(blacklist
                                    .add(Batches.of(rule.url.toString()), rule.options(), null)
                                    .yes()
                            == 1)
                    .isEqualTo(rules.add(rule));
        } else if (choice < 5) {
            Naive gone = choice < 4 ? existing.orElse(rule) : rule;
            assertThat(blacklist
                                    .remove(Batches.of(gone.url.toString()), gone.options())
                                    .answers()
                                    .yes()
                            == 1)
                    .isEqualTo(rules.remove(gone));
        } else {
            String source = "feed" + random.nextInt(3);
            List<Naive> feed = Stream.generate(() -> rule(source))
                    .limit(random.nextInt(1, 8))
                    .toList();
            rules.removeIf(it -> it.source.equals(source));
            rules.addAll(feed);
            blacklist
                    .sources()
                    .replace(
                            source,
                            sink -> feed.forEach(it -> sink.add(
                                    blacklist.target(Batches.of(it.url.toString()), 0, it.options()),
                                    it.action,
                                    it.important)),
                            "");
        }
    }

    private void compare(Blacklist blacklist) {
        List<String> urls = Stream.generate(() -> "https://" + host() + path() + query())
                .limit(100)
                .toList();
        Outcome outcome = blacklist.explain(Batches.of(urls));
        for (int i = 0; i < urls.size(); i++) {
            URI url = URI.create(urls.get(i));
            Optional<Naive> winner =
                    rules.stream().filter(it -> it.matches(url)).min(Comparator.comparingInt(Naive::rank));
            Optional<Rule> named = Optional.ofNullable(outcome.rules().get(i));

            assertThat(outcome.answers().get(i) == 1)
                    .as(urls.get(i))
                    .isEqualTo(winner.filter(it -> it.action == Action.BLOCK).isPresent());
            assertThat(named.map(it -> it.action() + " " + it.source().charAt(0)))
                    .isEqualTo(winner.map(it -> it.action + " " + it.source.charAt(0)));
        }
        assertThat(blacklist.stats().insertions()).isEqualTo(rules.size());
    }

    private Naive rule(String source) {
        Scope scope = List.of(Scope.values()).get(random.nextInt(Scope.values().length));
        String rest = switch (scope) {
            case URL -> path() + query();
            case PREFIX -> path().replaceFirst("/?$", "/");
            default -> "/";
        };
        Action action = random.nextInt(3) == 0 ? Action.ALLOW : Action.BLOCK;
        return new Naive(
                scope,
                URI.create("http://" + host() + rest),
                action,
                !source.equals("manual") && random.nextBoolean(),
                source);
    }

    private String host() {
        return repeat(random.nextInt(1, 4), "a.", "aa.", "b.") + "example";
    }

    private String path() {
        String path = repeat(random.nextInt(4), "/a", "/aa");
        return path.isEmpty() || random.nextInt(4) == 0 ? path + "/" : path;
    }

    private String query() {
        return repeat(1, "", "", "?a", "?a/a");
    }

    private String repeat(int times, String... choices) {
        return String.join(
                "",
                Stream.generate(() -> choices[random.nextInt(choices.length)])
                        .limit(times)
                        .toList());
    }
}
