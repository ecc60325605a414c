package dev.urlsieve.blacklist.index;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.bloom.BloomFilter;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.bloom.Insertions;
import dev.urlsieve.bloom.LayerStats;
import dev.urlsieve.bloom.Selection;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the rules whose parameters are all among a URL's. One thread may add while any number search.
 *
 * <p>It is a trie over each rule's sorted parameters, kept as a Bloom filter: a node is the sum of the hashes of the
 * page and of the parameters so far. So a search follows only real rules' beginnings, however many rules share a page
 * or a parameter, and a rule takes a few bytes for each parameter.
 */
final class QueryIndex {
    /** So tight that even a URL of thousands of parameters hardly ever follows a node that isn't there. */
    private static final double FALSE_POSITIVE_RATE = 1e-6;

    private static final int MAX_PROBES = 100_000;

    /** Added to a node at which a rule ends. */
    private static final long END = 0x9E3779B97F4A7C15L;

    /** @param next the first of the URL's parameters that can follow */
    private record Node(long high, long low, String pattern, int depth, int next) {}

    private final Hasher128 hasher;
    private final BloomFilter nodes;

    QueryIndex(Hasher128 hasher, long expectedNodes, BloomFilter.Allocator allocator) {
        this.hasher = hasher;
        nodes = new BloomFilter(new GrowthPlan(expectedNodes, FALSE_POSITIVE_RATE), allocator);
    }

    /** Takes the patterns of URL rules with a query. */
    void add(List<String> patterns) {
        List<Fingerprint> path = new ArrayList<>();
        for (String pattern : patterns) {
            String[] parameters = StringUtils.split(StringUtils.substringAfter(pattern, '?'), '&');
            Fingerprint node = hash(StringUtils.substringBefore(pattern, '?'));
            for (int i = 0; i < parameters.length && parameters.length <= Target.MAX_DEPTH; i++) {
                Fingerprint step = hash(parameters[i]);
                node = new Fingerprint(node.high() + step.high(), node.low() + step.low());
                path.add(i + 1 < parameters.length ? node : new Fingerprint(node.high() + END, node.low() + END));
            }
        }
        Fingerprints keys = Fingerprints.copyOf(path);
        nodes.add(keys, Selection.all(keys), new Insertions(keys));
    }

    long size() {
        return nodes.stats().stream().mapToLong(LayerStats::insertions).sum();
    }

    /** A rule of more than {@link Target#MAX_DEPTH} parameters matches only a URL with exactly those. */
    void search(int subject, String page, List<String> parameters, List<Hit> hits) throws InvalidUrlException {
        if (parameters.size() > Target.MAX_DEPTH) {
            hits.add(Hit.of(subject, Scope.URL, page + "?" + String.join("&", parameters), Hit.Reach.PAGE));
        }
        List<Fingerprint> steps = parameters.stream().map(this::hash).toList();
        Fingerprint root = hash(page);
        Deque<Node> open = new ArrayDeque<>(List.of(new Node(root.high(), root.low(), page, 0, 0)));
        for (int probes = 0; !open.isEmpty(); ) {
            Node node = open.pop();
            probes += steps.size() - node.next;
            if (probes > MAX_PROBES) {
                throw new InvalidUrlException("too many of the URL's parameters begin rules for its page");
            }
            boolean[] present = probe(node, steps);
            for (int key = 0; key < present.length; key++) {
                if (present[key]) {
                    int at = node.next + key / 2;
                    String pattern = node.pattern + (node.depth == 0 ? '?' : '&') + parameters.get(at);
                    Fingerprint step = steps.get(at);
                    if (key % 2 == 0) {
                        open.push(new Node(
                                node.high + step.high(), node.low + step.low(), pattern, node.depth + 1, at + 1));
                    } else {
                        boolean isWhole = node.depth + 1 == steps.size();
                        hits.add(Hit.of(
                                subject, Scope.URL, pattern, isWhole ? Hit.Reach.PAGE : Hit.Reach.PART_OF_QUERY));
                    }
                }
            }
        }
    }

    /** For each parameter that can follow: whether rules go on after it, and whether one ends with it. */
    private boolean[] probe(Node node, List<Fingerprint> steps) {
        Fingerprints keys = new Fingerprints(2 * (steps.size() - node.next));
        for (Fingerprint step : steps.subList(node.next, steps.size())) {
            keys.add(node.high + step.high(), node.low + step.low());
            keys.add(node.high + step.high() + END, node.low + step.low() + END);
        }
        Selection absent = Selection.all(keys);
        nodes.retainAbsent(keys, absent);
        return absent.dropped(keys);
    }

    private Fingerprint hash(String text) {
        return Fingerprint.of(hasher.hashCharsTo128Bits(text));
    }
}
