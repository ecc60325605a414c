package dev.urlsieve.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.dedup.Profile;
import dev.urlsieve.dedup.Sites;
import dev.urlsieve.dedup.UrlSet;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.feed.UrlListImport;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.ForgottenSites;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlBatch;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has my crawler seen this URL? */
public final class SeenSet extends Filter {
    /** Why a filter with an expansion of 0 took no more, in RedisBloom's words. */
    public static final String FULL = "non scaling filter is full";

    private static final String SCOPE = "scope";

    private enum Scope {
        URL,
        HOST,
        DOMAIN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final UrlSet set;
    private final CrawlQueue queue;
    private final boolean isBounded;

    /** A bounded set's adds take turns, as each first counts the room that is left. */
    private final ReentrantLock counting = new ReentrantLock();

    SeenSet(String name, UrlSet set, Workers workers, MapEntry entry) {
        super(name, set, workers, entry);
        queue = new CrawlQueue(this, workers.changes());
        this.set = set;
        isBounded = Objects.equals(set.settings().expansion(), 0);
    }

    public CrawlQueue queue() {
        return queue;
    }

    /** What an add to the queue may say besides its items. */
    public List<String> queueOptionNames() {
        return List.of("force", "priority");
    }

    public Profile profile() {
        checkReadsUrls("a profile");
        return Profile.of(sample(FilterSettings.MAX_SAMPLE_SIZE), stats().insertions(), settings());
    }

    <T> T use(Function<UrlSet, T> call) {
        return throughClears(filter -> call.apply(((SeenSet) filter).set));
    }

    @Override
    public void release(String idempotencyKey) {
        set.release(idempotencyKey);
    }

    @Override
    public boolean answersAtOnce(Operation operation) {
        return set.isInMemory() && (operation == Operation.CHECK || !(set.isChanging() || counting.isLocked()));
    }

    @Override
    public List<String> optionNames(Operation operation) {
        return operation == Operation.REMOVE ? List.of(SCOPE) : List.of();
    }

    @Override
    public ImportResult importList(ListFile file, Map<String, String> options, Caller caller) {
        ImportReport report = new UrlListImport(
                        file,
                        urls -> Completions.await(call(new UrlRequest(Operation.ADD, urls)))
                                .answers())
                .run(settings().normalize() == Normalize.NONE);
        return new ImportResult(
                report.added(), report.duplicates(), 0, 0, report.skipped(), report.errors(), List.of());
    }

    @Override
    public Optional<Blacklist> asBlacklist() {
        return Optional.empty();
    }

    @Override
    @Nullable
    CompletableFuture<UrlResult> tryAtOnce(UrlRequest request) {
        if (request.operation() == Operation.CHECK) {
            return set.isInMemory() ? apply(request) : null;
        }
        CompletableFuture<Answers> answers =
                isBounded || request.options().containsKey(SCOPE) ? null : set.tryChange(request.asChange());
        return answers == null ? null : answers.thenApply(given -> result(request.urls(), given, Map.of()));
    }

    @Override
    CompletableFuture<UrlResult> apply(UrlRequest request) {
        UrlBatch urls = request.urls();
        Scope scope = request.operation() == Operation.REMOVE
                ? Fields.choice(SCOPE, request.options().get(SCOPE), Scope.URL)
                : Scope.URL;
        if (scope != Scope.URL) {
            return completedFuture(forget(request, scope == Scope.DOMAIN));
        }
        CompletableFuture<Answers> answers = switch (request.operation()) {
            case ADD -> isBounded ? addWithinCapacity(request) : set.change(request.asChange());
            case REMOVE -> set.change(request.asChange());
            default -> completedFuture(set.check(urls));
        };
        return answers.thenApply(given -> result(urls, given, Map.of()));
    }

    private UrlResult forget(UrlRequest request, boolean areDomains) {
        checkReadsUrls("sites");
        Sites sites = new Sites(request.urls(), areDomains);
        String key = request.idempotencyKey();
        long salt = ForgottenSites.salt(
                key == null
                        ? ThreadLocalRandom.current().nextLong()
                        : set.keys().requestKey(key).low(),
                System.currentTimeMillis());
        if (!sites.names.isEmpty()) {
            List<String> forgotten = Lists.transform(sites.names, name -> ForgottenSites.site(name, areDomains));
            audit(request.keyName(), "filter.forget")
                    .with("sites", forgotten)
                    .writeAfter(() -> entry.redefine(old -> old.forgetting(forgotten, salt)));
        }
        return new UrlResult(sites.answers, () -> sites.names.get(0), Map.of());
    }

    private void checkReadsUrls(String feature) {
        if (settings().normalize() == Normalize.NONE) {
            throw Refusal.invalid("'" + name() + "' has normalize: none. Only a filter that reads its keys as URLs has "
                    + feature + ".");
        }
    }

    private CompletableFuture<Answers> addWithinCapacity(UrlRequest request) {
        UrlBatch urls = request.urls();
        counting.lock();
        try {
            long room = settings().expectedInsertions() - stats().insertions();
            if (room < urls.size() && leaveOutNewItemsPast(room, urls) && !request.takesPart()) {
                throw new Refusal(
                        Refusal.Kind.NO_SPACE,
                        "The filter has room for " + Math.max(0, room)
                                + " more URLs, and was created with expansion 0, so it can't grow.");
            }
            return set.change(request.asChange());
        } finally {
            counting.unlock();
        }
    }

    /** Says whether there were any. */
    private boolean leaveOutNewItemsPast(long room, UrlBatch urls) {
        Answers present = set.check(urls);
        Fingerprints keys = set.keys().hash(urls).keys();
        Set<Fingerprint> admitted = new HashSet<>();
        boolean isFull = false;
        for (int item = 0, key = 0; item < urls.size(); key += present.get(item++) == Answers.NONE ? 0 : 1) {
            if (present.get(item) == Answers.NO && admitted.size() < room) {
                admitted.add(keys.get(key));
            } else if (present.get(item) == Answers.NO && !admitted.contains(keys.get(key))) {
                urls.leaveOut(item, FULL);
                isFull = true;
            }
        }
        return isFull;
    }
}
