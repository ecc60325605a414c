package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.MoreExecutors;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.PendingAnswers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.registry.NamedFilter;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Makes an add in memory on the caller's thread, and waits for the disk on one thread for each filter. That thread
 * syncs all the adds that have collected, from any number of connections, at once.
 */
final class Adds {
    static final String FULL = "non scaling filter is full";

    private final LoadingCache<NamedFilter, Executor> syncThreads;

    Adds(Executor threads) {
        syncThreads = CacheBuilder.newBuilder()
                .weakKeys()
                .build(CacheLoader.from(() -> MoreExecutors.newSequentialExecutor(threads)));
    }

    /** Done once the run has its answers or its refusal. */
    CompletableFuture<Void> begin(NamedFilter named, ItemRun run) {
        PendingAnswers pending = Objects.equals(named.filter().settings().expansion(), 0)
                ? beginWithinCapacity(named, run.items)
                : named.beginAdd(run.items);
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        run.answer(pending.await());
                    } catch (RuntimeException e) {
                        run.refuse(ErrorReply.of(e));
                    }
                },
                syncThreads.getUnchecked(named));
    }

    private static PendingAnswers beginWithinCapacity(NamedFilter named, UrlBatch items) {
        UrlFilter filter = named.filter();
        synchronized (named) {
            long room = filter.settings().expectedInsertions() - filter.stats().insertions();
            if (room < items.size()) {
                leaveOutNewItemsPast(room, items, filter.check(items));
            }
            return named.beginAdd(items);
        }
    }

    private static void leaveOutNewItemsPast(long room, UrlBatch items, Answers present) {
        Set<String> admitted = new HashSet<>();
        for (int item = 0; item < items.size(); item++) {
            if (present.get(item) == Answers.NO) {
                String bytes = items.reread(item, (text, from, to) -> new String(text, from, to - from, ISO_8859_1));
                if (admitted.size() < room) {
                    admitted.add(bytes);
                } else if (!admitted.contains(bytes)) {
                    items.leaveOut(item, FULL);
                }
            }
        }
    }
}
