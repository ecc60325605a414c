package dev.urlsieve.storage;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.urlsieve.storage.file.FilterFolder;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the filters' background work, on two threads so that a long snapshot delays no sync. */
final class Upkeep implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            2,
            new ThreadFactoryBuilder()
                    .setNameFormat("upkeep-%d")
                    .setDaemon(true)
                    .build());

    Upkeep(LocalStore store) {
        eachSecond(store, FilterFolder::tick);
        eachSecond(store, FilterFolder::compactIfDue);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
    private void eachSecond(LocalStore store, Consumer<FilterFolder> work) {
        Runnable round = () -> store.folders().forEach(folder -> {
            try {
                work.accept(folder);
            } catch (RuntimeException | OutOfMemoryError e) {
                // Letting it through would end the schedule for every filter.
                LOG.error("Background work on a filter failed", e);
            }
        });
        threads.scheduleWithFixedDelay(round, 1, 1, TimeUnit.SECONDS);
    }

    /** Work under way ends when its filter closes. */
    @Override
    public void close() {
        threads.shutdown();
    }
}
