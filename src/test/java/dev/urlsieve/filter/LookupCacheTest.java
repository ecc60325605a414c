package dev.urlsieve.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LookupCacheTest {
    @Test
    void asItsRingWrapsAndHashesCollideItForgetsButNeverErrs() {
        Random random = new Random(1);
        LookupCache cache = new LookupCache(2_000);
        int hits = 0;
        for (int step = 0; step < 200_000; step++) {
            int id = random.nextInt(40);
            long version = random.nextInt(1, 3);
            long hash = (id / 2) * 0x9E3779B97F4A7C15L;
            byte[] key = "k".repeat(id + 1).getBytes(UTF_8);
            byte[] value = id % 3 == 0 ? null : ("v" + version).repeat(id % 5).getBytes(UTF_8);

            byte[] cached = cache.get(version, List.of(key), new long[] {hash}).get(0);

            if (cached == null) {
                cache.put(version, key, hash, value);
            } else {
                hits++;
                assertThat(cached == LookupCache.ABSENT ? null : cached).isEqualTo(value);
            }
        }
        assertThat(hits).isBetween(20_000, 180_000);
    }
}
