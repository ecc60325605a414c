package dev.urlsieve.blacklist;

import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.blacklist.source.ManualRules;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.UrlReader;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the manual rule that each item of a remove means. Not thread-safe. */
final class Removals implements UrlReader<byte[]> {
    private static final List<Scope> OF_NAME = List.of(Scope.HOST, Scope.DOMAIN, Scope.SUBDOMAINS);
    private static final List<Scope> OF_PATH = List.of(Scope.URL, Scope.PREFIX);
    private static final List<Scope> OF_TEXT = List.of(Scope.PATTERN, Scope.REGEX);

    /** A rule that was forced can be removed without it. */
    private final TargetParser parser = new TargetParser(true);

    private final RuleOptions options;
    private final ManualRules manual;

    Removals(RuleOptions options, ManualRules manual) {
        this.options = options;
        this.manual = manual;
    }

    /** The key of that rule or, if there is none, of the rule that an add would make. */
    @Override
    public byte[] read(byte[] text, int from, int to) throws InvalidUrlException {
        for (List<Target> targets : readings(text, from, to)) {
            List<byte[]> stored = manual.keysOf(targets, options.action());
            if (stored.size() > 1) {
                throw new InvalidUrlException(stored.stream()
                        .map(key -> "action=%s scope=%s".formatted(StoreKeys.tier(key).action, StoreKeys.scope(key)))
                        .collect(Collectors.joining(
                                ", ",
                                "several manual rules have this pattern (",
                                "); send the scope and action of one")));
            }
            if (!stored.isEmpty()) {
                return stored.get(0);
            }
        }
        return ManualRules.key(Entries.reader(options).read(text, from, to), options.tier());
    }

    /** The targets with the entry's pattern, and then those that differ from it only by a scheme or a slash. */
    private List<List<Target>> readings(byte[] text, int from, int to) {
        Target usual = parse(text, from, to, options.scope());
        List<Target> own = usual == null ? List.of() : List.of(usual);
        if (options.scope() != null) {
            return List.of(own);
        }
        Function<List<Scope>, List<Target>> as = scopes -> scopes.stream()
                .filter(scope -> manual.mayHave(scope))
                .flatMap(scope -> Stream.ofNullable(parse(text, from, to, scope)))
                .distinct()
                .toList();
        if (usual != null && OF_NAME.contains(usual.scope())) {
            List<Target> names = OF_NAME.stream()
                    .map(scope -> new Target(scope, usual.pattern()))
                    .toList();
            return List.of(names, text[from] == '|' ? List.of() : as.apply(OF_PATH), as.apply(OF_TEXT));
        }
        if (usual != null && OF_PATH.contains(usual.scope())) {
            boolean isRoot = usual.scope() == Scope.PREFIX && usual.depth() == 0;
            return List.of(as.apply(OF_PATH), isRoot ? as.apply(OF_NAME) : List.of(), as.apply(OF_TEXT));
        }
        return List.of(own, as.apply(OF_TEXT));
    }

    private @Nullable Target parse(byte[] text, int from, int to, @Nullable Scope scope) {
        try {
            Target target = parser.parse(text, from, to, scope);
            return scope == Scope.PATTERN
                            && options.scope() == null
                            && !target.scope().isPattern()
                    ? null
                    : target;
        } catch (InvalidUrlException notOfThatScope) {
            return null;
        }
    }
}
