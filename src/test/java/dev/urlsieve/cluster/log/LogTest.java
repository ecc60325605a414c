package dev.urlsieve.cluster.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.urlsieve.bytes.Chunks;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.testing.MemoryLogStore;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogTest {

    private static final long LOG = 7;

    private final MemoryLogStore store = new MemoryLogStore();
    private final Logs logs = new Logs(store, written -> {});

    /** A member whose state is the text of all records so far. */
    private final class Reader {

        final LogCursor cursor = new LogCursor(logs, LOG);
        final StringBuilder state = new StringBuilder();

        String catchUp() {
            try {
                while (!cursor.readOn(record -> state.append(new String(record, UTF_8)))) {
                    DataInputStream snapshot = cursor.openSnapshot();
                    state.replace(0, state.length(), new String(snapshot.readAllBytes(), UTF_8));
                }
                return state.toString();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Reader takeOver() {
            cursor.takeOver(this::catchUp);
            return this;
        }

        void append(String record) {
            LogCursor.append(logs, List.of(cursor), Map.of(cursor, record.getBytes(UTF_8)));
            state.append(record);
        }

        void compact() {
            LogCursor.Compaction compaction = cursor.beginSnapshot();
            cursor.tidy(compaction.oldHead());
            int chunks = Chunks.cutAll(
                    out -> out.writeBytes(state.toString()),
                    (chunk, index) -> cursor.writeChunk(compaction, index, chunk));
            cursor.tidy(cursor.finishSnapshot(compaction, chunks));
        }
    }

    @BeforeEach
    void createLog() {
        logs.createUnlessThere(LOG);
    }

    @Test
    void aNewOwnerReadsAllThatWasStoredAndShutsTheOldOneOut() {
        Reader old = new Reader().takeOver();
        old.append("a");
        Reader next = new Reader().takeOver();

        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> old.append("x"));
        next.append("b");

        assertThat(old.cursor.claim()).isEqualTo(LogHead.UNCLAIMED);
        assertThat(new Reader().catchUp()).isEqualTo("ab");
    }

    @Test
    void aWriteOfUnknownOutcomeCostsTheClaim() {
        Reader owner = new Reader().takeOver();
        failWriteNumber(1);

        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> owner.append("a"));
        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> owner.append("x"));
        owner.takeOver().append("b");

        assertThat(new Reader().catchUp()).isEqualTo("ab");
    }

    @Test
    void aSnapshotReplacesItsRecordsEvenForAReaderThatLags() {
        Reader owner = new Reader().takeOver();
        Reader lagging = new Reader();
        owner.append("a");
        lagging.catchUp();
        String large = "b".repeat(600_000);
        owner.append(large);
        owner.compact();
        owner.append("c");

        assertThat(store.entries).doesNotContainKeys(LogKeys.record(LOG, 0), LogKeys.record(LOG, 1));
        assertThat(logs.head(LOG).chunks()).isEqualTo(3);
        assertThat(lagging.catchUp()).isEqualTo("a" + large + "c");
    }

    @Test
    void nothingIsStoredWithoutTheRightToWrite() {
        Logs minority = new Logs(store, written -> {
            throw new RetryableClusterException("a minority");
        });

        assertThatExceptionOfType(RetryableClusterException.class).isThrownBy(() -> minority.claim(LOG));
        assertThat(logs.head(LOG).claim()).isEqualTo(LogHead.UNCLAIMED);
    }

    @Test
    void noOrderOfOwnersSnapshotsAndFailuresLosesAnAcknowledgedRecord() {
        Random random = new Random(2);
        List<Reader> members = List.of(new Reader(), new Reader(), new Reader());
        String acknowledged = "";
        for (int step = 0; step < 3_000; step++) {
            Reader member = members.get(random.nextInt(members.size()));
            failWriteNumber(random.nextInt(12));
            try {
                switch (random.nextInt(5)) {
                    case 0, 1 -> member.takeOver();
                    case 2 -> member.takeOver().compact();
                    default -> {
                        member.append(step + ",");
                        acknowledged = member.state.toString();
                    }
                }
            } catch (RetryableClusterException refused) {
                // It acknowledged nothing.
            }
            assertThat(new Reader().catchUp()).startsWith(acknowledged);
        }
        assertThat(acknowledged).hasSizeGreaterThan(1_000);

        failWriteNumber(0);
        logs.erase(LOG);
        assertThat(store.entries).isEmpty();
    }

    private void failWriteNumber(int number) {
        AtomicInteger writes = new AtomicInteger();
        store.afterWrite = () -> {
            if (writes.incrementAndGet() == number) {
                throw new RetryableClusterException("the reply was lost");
            }
        };
    }
}
