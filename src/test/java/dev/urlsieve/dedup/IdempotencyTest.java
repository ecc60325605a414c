package dev.urlsieve.dedup;

import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.ManualClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class IdempotencyTest {
    private final ManualClock clock = new ManualClock();
    private final MemoryBudget roomForTwoKeys = new MemoryBudget(1_000, 0.5);
    private final DedupFilter filter = Filters.dedup(
            Filters.sized(100, 1e-9),
            1,
            new Resources(new MemoryBudget(1 << 30, 0.5), roomForTwoKeys, new LookupCache(0), clock));

    @Test
    void aKeyLastsFiveMinutes() {
        assertThat(add("key", "a.example", "word", "a.example", "b.example")).isEqualTo("1-01");
        clock.advance(Duration.ofSeconds(299));
        assertThat(add("key", "a.example", "word", "a.example", "b.example")).isEqualTo("1-01");
        clock.advance(Duration.ofSeconds(1));
        assertThat(add("key", "a.example", "word", "a.example", "b.example")).isEqualTo("0-00");
    }

    @Test
    void whenTheirMemoryIsFullNewKeysAreRefusedAndOldOnesKept() {
        add("first", "a.example");
        add("second", "b.example");

        assertThatThrownBy(() -> add("third", "c.example")).hasMessageContaining("idempotency keys is full");
        assertThat(add("first", "a.example")).isEqualTo("1");
        clock.advance(Duration.ofMinutes(5));
        assertThat(add("third", "c.example")).isEqualTo("1");
    }

    private String add(String key, String... urls) {
        return symbols(filter.add(Batches.of(urls), key));
    }
}
