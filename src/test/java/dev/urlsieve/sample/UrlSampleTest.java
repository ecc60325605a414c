package dev.urlsieve.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Statistics;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UrlSampleTest {
    private final Random random = new Random(1);

    @Test
    void drawsUniformlyWhateverWasAddedOrRemovedWhen() {
        long[] counts = new long[100];
        for (int round = 0; round < 5_000; round++) {
            UrlSample sample = new UrlSample(10);
            long[] ranks = random.longs(150).toArray();
            // The 50 that are removed come between the first and the second half of those that stay.
            for (int i = 0; i < 50; i++) {
                sample.offer(new UrlSample.Entry(ranks[i], String.valueOf(i)));
                sample.offer(new UrlSample.Entry(ranks[100 + i], "removed"));
            }
            for (int i = 50; i < 100; i++) {
                sample.remove(ranks[50 + i]);
                sample.offer(new UrlSample.Entry(ranks[i], String.valueOf(i)));
            }
            sample.draw(3, random).forEach(url -> counts[Integer.parseInt(url)]++);
        }
        Statistics.assertUniform(counts);
    }

    @Test
    void aDrawHasNoRepeatsAndLeavesTheSampleWhole() {
        UrlSample sample = new UrlSample(10);
        sample.offer(new UrlSample.Entry(1, "a"));
        sample.offer(new UrlSample.Entry(2, "a"));
        sample.offer(new UrlSample.Entry(3, "b"));

        assertThat(sample.draw(5, random)).containsExactlyInAnyOrder("a", "b");
        assertThat(sample.draw(2, random)).containsExactlyInAnyOrder("a", "b");
    }
}
