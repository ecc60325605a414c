package dev.urlsieve.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bytes.Records;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdempotencyLogTest {
    private static final long LIFETIME = 300_000;
    private static final long PACK_SLACK = 10_000;

    private final MemoryBudget budget = new MemoryBudget(512L << 20, 0.05);
    private final Random random = new Random(1);

    @Test
    void answersLikeAMapThroughPackingReleasesAndRestarts() throws IOException {
        IdempotencyLog log = new IdempotencyLog(budget.fairShare());
        List<IdempotencyLog.Entry> sent = new ArrayList<>();
        Set<Fingerprint> released = new HashSet<>();
        long now = 1;

        for (int step = 0; step < 200_000; step++) {
            now += random.nextInt(step % 50_000 < 500 ? 1_000 : 6);
            byte[] answer = new byte[step % 30_000 < 20_000 ? 1 : random.nextInt(20)];
            random.nextBytes(answer);
            sent.add(send(log, BitSet.valueOf(answer), now));

            IdempotencyLog.Entry earlier = sent.get(Math.max(0, step - (int) Math.pow(step + 1, random.nextDouble())));
            IdempotencyLog.Entry found = log.findOrMakeRoom(earlier.request(), 1, now);
            if (released.contains(earlier.request().key()) || now > earlier.expiresAt() + 2 * PACK_SLACK) {
                assertThat(found).isNull();
            } else if (now < earlier.expiresAt()) {
                assertThat(found.added()).isEqualTo(earlier.added());
                if (random.nextInt(4) == 0) {
                    assertThat(log.forget(earlier.request().key())).isTrue();
                    released.add(earlier.request().key());
                }
            }
            if (step % 70_000 == 69_999) {
                log = restarted(log, now);
            }
        }

        log.expire(now + LIFETIME);
        assertThat(budget.usedBytes()).isZero();
    }

    @Test
    void aSmallHeapTakesFiveThousandSingleCallsASecondAndLeavesRoomForOtherFilters() {
        IdempotencyLog log = new IdempotencyLog(budget.fairShare());
        BitSet yes = BitSet.valueOf(new byte[] {1});
        IdempotencyLog.Entry last = null;
        long now = 1;
        for (int call = 0; call < 5_000 * 330; call++) {
            now = 1L + call / 5;
            IdempotencyLog.Entry entry = send(log, yes, now);
            last = call == 5_000 * 31 ? entry : last;
        }
        long end = now;
        IdempotencyLog.Request old = last.request();

        assertThat(log.findOrMakeRoom(old, 1, end).added()).isEqualTo(yes);
        assertThatThrownBy(
                        () -> log.findOrMakeRoom(new IdempotencyLog.Request(old.key(), fingerprint(), false), 1, end))
                .hasMessageContaining("another body");

        assertThatThrownBy(() -> IntStream.range(0, 1_000_000).forEach(call -> send(log, yes, end)))
                .hasMessageContaining("is full");
        IdempotencyLog other = new IdempotencyLog(budget.fairShare());
        IntStream.range(0, 50_000).forEach(call -> send(other, yes, end));
        assertThat(budget.usedBytes()).isLessThanOrEqualTo(budget.limitBytes());
    }

    @Test
    void aKeyThatWasStoredWhileTheClockWasAheadLastsFiveMinutesMore() throws IOException {
        IdempotencyLog ahead = new IdempotencyLog(budget);
        IdempotencyLog.Request request =
                send(ahead, new BitSet(), Duration.ofDays(30).toMillis()).request();

        IdempotencyLog log = restarted(ahead, 1);

        assertThat(log.findOrMakeRoom(request, 1, LIFETIME)).isNotNull();
        assertThat(log.findOrMakeRoom(request, 1, LIFETIME + 1)).isNull();
    }

    private IdempotencyLog.Entry send(IdempotencyLog log, BitSet answer, long now) {
        var entry =
                IdempotencyLog.Entry.of(new IdempotencyLog.Request(fingerprint(), fingerprint(), false), now, answer);
        if (log.findOrMakeRoom(entry.request(), answer.length(), now) != null) {
            throw new AssertionError("A new key was taken for an earlier one");
        }
        log.remember(entry, now);
        return entry;
    }

    private IdempotencyLog restarted(IdempotencyLog log, long now) throws IOException {
        byte[] stored = Records.encode(0, log.freeze());
        assertThat((long) stored.length).isLessThanOrEqualTo(log.storedBytes());
        log.close();
        IdempotencyLog next = new IdempotencyLog(budget.fairShare());
        Records.readAll(Records.open(stored), IdempotencyLog.Entry::read).forEach(entry -> next.remember(entry, now));
        return next;
    }

    private Fingerprint fingerprint() {
        return new Fingerprint(random.nextLong(), random.nextLong());
    }
}
