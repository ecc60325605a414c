package dev.urlsieve.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.testing.Statistics;
import java.util.HashSet;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomPoolTest {
    private final Random random = new Random(1);
    private final RandomPool<Integer> pool = new RandomPool<>();

    @Test
    void agreesWithAPlainSet() {
        Set<Integer> set = new HashSet<>();
        for (int step = 0; step < 100_000; step++) {
            int value = random.nextInt(12);
            if (random.nextBoolean()) {
                assertThat(pool.insert(value)).isEqualTo(set.add(value));
            } else {
                assertThat(pool.delete(value)).isEqualTo(set.remove(value));
            }
            assertThat(pool.size()).isEqualTo(set.size());
            if (!set.isEmpty()) {
                assertThat(set).contains(pool.getRandom(random));
            }
        }
    }

    @Test
    void deletingTheLastElementLeavesNoTrace() {
        pool.insert(7);
        pool.delete(7);

        assertThatThrownBy(() -> pool.getRandom(random)).isInstanceOf(NoSuchElementException.class);
        assertThat(pool.insert(7)).isTrue();
    }

    @Test
    void drawsUniformlyAfterDeletes() {
        for (int i = 0; i < 200; i++) {
            pool.insert(i);
        }
        for (int i = 1; i < 200; i += 2) {
            pool.delete(i);
        }
        long[] counts = new long[100];
        for (int draw = 0; draw < 100_000; draw++) {
            counts[pool.getRandom(random) / 2]++;
        }
        Statistics.assertUniform(counts);
    }
}
