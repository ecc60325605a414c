package dev.urlsieve.filter;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads for background work, which never keep the process alive. */
public final class Daemons {

    private static final Logger LOG = LoggerFactory.getLogger(Daemons.class);

    private Daemons() {}

    public static ThreadFactory named(String name) {
        return new ThreadFactoryBuilder()
                .setNameFormat(name + "-%d")
                .setDaemon(true)
                .build();
    }

    /** Runs the work now, and after each pause. A failure is logged, since letting it through would end the schedule. */
    @SuppressWarnings("FutureReturnValueIgnored") // It never completes.
    public static void repeat(ScheduledExecutorService threads, Duration pause, Runnable work) {
        threads.scheduleWithFixedDelay(() -> runLogged(work), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    public static void runLogged(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("Background work failed", e);
        }
    }
}
