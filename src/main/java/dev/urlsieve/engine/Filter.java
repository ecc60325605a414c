package dev.urlsieve.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import java.io.DataInputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An entry of the admin map. Every way in calls through it, so that all are limited and counted alike. */
public abstract sealed class Filter permits SeenSet, Blacklist {
    /** A call with no more text than this takes well under a millisecond. */
    public static final int SMALL_BYTES = 16 * 1024;

    private final String name;
    private final UrlFilter stored;
    private final Workers workers;
    final MapEntry entry;
    private final Map<Operation, Tally> tallies;

    Filter(String name, UrlFilter stored, Workers workers, MapEntry entry) {
        this.entry = entry;
        this.name = name;
        this.stored = stored;
        this.workers = workers;
        tallies = Maps.toMap(EnumSet.allOf(Operation.class), operation -> new Tally());
    }

    /** Another view of the same filter. */
    Filter(Filter whole) {
        entry = whole.entry;
        name = whole.name;
        stored = whole.stored;
        workers = whole.workers;
        tallies = whole.tallies;
    }

    /** Never waits. A call that would is made on a worker, so calls under way at once have no order. */
    public CompletableFuture<UrlResult> submit(UrlRequest request) {
        CompletableFuture<UrlResult> atOnce = null;
        try {
            atOnce = request.urls().textBytes() <= SMALL_BYTES ? tryAtOnce(request) : null;
        } catch (Refusal refusal) {
            // A worker finds out whether it was cleared or deleted.
            if (refusal.kind() != Refusal.Kind.NOT_FOUND) {
                throw refusal;
            }
        }
        return atOnce == null
                ? CompletableFuture.completedFuture(request)
                        .thenComposeAsync(this::call, workers.of(request.operation()))
                : counted(request, atOnce);
    }

    /** On this thread, which may wait unless the filter {@link #answersAtOnce}. Later calls see what it did. */
    public CompletableFuture<UrlResult> call(UrlRequest request) {
        return throughClears(filter -> filter.counted(request, filter.apply(request)));
    }

    /** A call that a clear cuts short is made on the filter that takes this one's place. */
    <T> T throughClears(Function<Filter, T> call) {
        try {
            return call.apply(this);
        } catch (Refusal refusal) {
            Filter next = refusal.kind() == Refusal.Kind.NOT_FOUND ? successor() : this;
            if (next.tallies == tallies || next.getClass() != getClass()) {
                throw refusal;
            }
            return next.throughClears(call);
        }
    }

    Filter successor() {
        return entry.current();
    }

    /** What the filter that takes its place begins with, as a backup's contents. */
    @Nullable
    DataInputStream keptThroughClear() {
        return null;
    }

    AuditLog.Line audit(String keyName, String change) {
        return entry.audit().line(keyName, name, change);
    }

    /** The call with this idempotency key won't be sent again, so the filter may forget it early. Never waits. */
    public void release(String idempotencyKey) {}

    public abstract boolean answersAtOnce(Operation operation);

    /** What a request may say besides its URLs. An import takes those of an add. */
    public abstract List<String> optionNames(Operation operation);

    public abstract ImportResult importList(ListFile file, Map<String, String> options, Caller caller);

    public abstract Optional<Blacklist> asBlacklist();

    public Optional<SeenSet> asSeenSet() {
        return this instanceof SeenSet seenSet ? Optional.of(seenSet) : Optional.empty();
    }

    /** Refuses a blacklist, saying what only a seen-set has. */
    public SeenSet seenSet(String feature) {
        return asSeenSet()
                .orElseThrow(() ->
                        Refusal.invalid("'" + name + "' is a blacklist. Only a dedup filter has " + feature + "."));
    }

    /** Refuses a seen-set, saying what only a blacklist does. */
    public Blacklist blacklist(String feature) {
        return asBlacklist()
                .orElseThrow(
                        () -> Refusal.invalid("'" + name + "' is a dedup filter. Only a blacklist " + feature + "."));
    }

    abstract CompletableFuture<UrlResult> apply(UrlRequest request);

    /** Null, with nothing done, if it would have to wait. */
    abstract @Nullable CompletableFuture<UrlResult> tryAtOnce(UrlRequest request);

    public String name() {
        return name;
    }

    public FilterSettings settings() {
        return stored.settings();
    }

    public FilterStats stats() {
        return throughClears(filter -> filter.stored.stats());
    }

    /** See {@link UrlFilter#recentStats}. */
    public @Nullable FilterStats recentStats() {
        return stored.recentStats();
    }

    public List<String> sample(long count) {
        Fields.between("count", count, 0L, (long) FilterSettings.MAX_SAMPLE_SIZE);
        return throughClears(filter -> filter.stored.sample((int) count));
    }

    public Tally tally(Operation operation) {
        return requireNonNull(tallies.get(operation));
    }

    UrlResult result(UrlBatch urls, Answers answers, Map<String, Object> details) {
        return new UrlResult(answers, () -> stored.normalize(urls, 0), details);
    }

    private CompletableFuture<UrlResult> counted(UrlRequest request, CompletableFuture<UrlResult> pending) {
        return pending.thenApply(result -> {
            count(request.operation(), result.answers());
            return result;
        });
    }

    void count(Operation operation, Answers answers) {
        tally(operation).count(answers.yes(), answers.no(), answers.errors().size());
    }
}
