package dev.urlsieve.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.MoreExecutors;
import dev.urlsieve.filter.Daemons;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.commons.io.function.Uncheck;

/** Starts a member again when it exits with a failure, as systemd or Docker would. */
public final class Supervisor implements AutoCloseable {
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

    public Supervisor(List<Member> members) {
        Daemons.repeat(
                thread,
                Duration.ofSeconds(1),
                () -> members.stream()
                        .filter(member -> !member.isAlive() && member.process().awaitExit() != 0)
                        .forEach(member -> Uncheck.run(member::start)));
    }

    @Override
    public void close() {
        assertThat(MoreExecutors.shutdownAndAwaitTermination(thread, Duration.ofMinutes(1)))
                .isTrue();
    }
}
