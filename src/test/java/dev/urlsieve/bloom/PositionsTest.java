package dev.urlsieve.bloom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Statistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PositionsTest {
    /** The expected values come from the reference xxHash library and arbitrary-precision arithmetic. */
    @Test
    void hashAndPositionsArePinned() {
        byte[] url = "https://example.com/a".getBytes(UTF_8);
        Fingerprints keys = new Fingerprints(1);
        keys.add(Fingerprints.hasher(42), url, 0, url.length);

        assertThat(keys.get(0)).isEqualTo(new Fingerprint(0x8AC529166BE55524L, 0x6FDBFC0881EF8217L));
        assertThat(Positions.shard(keys.high(0), 64)).isEqualTo(34);
        assertThat(IntStream.range(0, 3)
                        .mapToLong(probe -> Positions.bit(keys.high(0), keys.low(0), probe, 10_000_000_000L)))
                .containsExactly(3217725350L, 8080134619L, 931663735L);
    }

    @Test
    void positionsAreUniformPastTwoToThe32() {
        long bits = 5L << 32;
        long[] byHighPart = new long[100];
        long[] byLowBits = new long[128];
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500_000; i++) {
            long bit = Positions.bit(random.nextLong(), random.nextLong(), i % 20, bits);
            byHighPart[(int) (bit * byHighPart.length / bits)]++;
            byLowBits[(int) (bit % byLowBits.length)]++;
        }
        Statistics.assertUniform(byHighPart);
        Statistics.assertUniform(byLowBits);
    }
}
