package dev.urlsieve.blacklist.match;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.url.Credentials;
import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The latest blocks, in memory, and apart from them what monitored sources would have blocked. */
public final class HitLog {
    static final int KEPT = 100;

    private static final int MAX_URL_CHARS = 2048;

    /** A URL that a rule blocked, or would have. */
    public record Block(
            Instant at,
            String url,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String policy,

            Rule rule) implements Serializable {}

    /**
     * The hits of one member, or of several.
     *
     * @param counts by source
     * @param blocks newest first
     */
    public record Report(Map<String, Long> counts, List<Block> blocks, List<Block> monitored) implements Serializable {
        public static final Report NONE = new Report(Map.of(), List.of(), List.of());

        public Report plus(Report other) {
            Map<String, Long> sums = new HashMap<>(counts);
            other.counts.forEach((source, count) -> sums.merge(source, count, Long::sum));
            return new Report(sums, newest(blocks, other.blocks), newest(monitored, other.monitored));
        }

        private static List<Block> newest(List<Block> some, List<Block> others) {
            return Stream.concat(some.stream(), others.stream())
                    .sorted(Comparator.comparing(Block::at).reversed())
                    .limit(KEPT)
                    .toList();
        }
    }

    /** Most are never read, so the work of showing one waits until then. */
    record Entry(long at, String url, @Nullable String policy, Match match) {
        static Entry of(long at, String url, @Nullable String policy, Match match) {
            // Cut short, a password might no longer be known for one.
            String kept =
                    url.length() > MAX_URL_CHARS ? StringUtils.left(Credentials.hideAll(url), MAX_URL_CHARS) : url;
            return new Entry(at, kept, policy, match);
        }

        Block show() {
            return new Block(
                    Instant.ofEpochMilli(at),
                    Credentials.hideAll(url),
                    policy,
                    match.describe().get(0));
        }
    }

    private final Queue<Entry> blocks = EvictingQueue.create(KEPT);
    private final Queue<Entry> monitored = EvictingQueue.create(KEPT);

    public Report report(List<SourceInfo> sources) {
        return new Report(
                sources.stream().collect(Collectors.toMap(SourceInfo::name, SourceInfo::hits)),
                show(blocks),
                show(monitored));
    }

    /** Each oldest first. */
    synchronized void add(List<Entry> newBlocks, List<Entry> newMonitored) {
        blocks.addAll(newBlocks);
        monitored.addAll(newMonitored);
    }

    private List<Block> show(Queue<Entry> entries) {
        List<Entry> oldestFirst;
        synchronized (this) {
            oldestFirst = List.copyOf(entries);
        }
        return Lists.reverse(oldestFirst).stream().map(Entry::show).toList();
    }
}
