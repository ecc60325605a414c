package dev.urlsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SizingTest {
    @Test
    void followsTheFormulas() {
        Sizing sizing = Sizing.of(1_000_000, 0.001);

        assertThat(sizing).isEqualTo(new Sizing(14_377_588, 10));
        assertThat(sizing.falsePositiveRate(1_000_000)).isCloseTo(0.00100002, within(1e-8));
        assertThat(sizing.falsePositiveRate(0)).isZero();
    }

    @Test
    void theFirstLayerHoldsNKeysInTheFormulasBytes() {
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            long keys = (long) Math.pow(10, random.nextDouble(12));
            double rate = Math.pow(10, -random.nextDouble(1, 12));
            LayerShape first = new GrowthPlan(keys, rate).layer(0);

            double formulaBytes = Sizing.of(keys, rate).bits() / 8.0;
            assertThat((double) first.bytes()).isBetween(formulaBytes, formulaBytes * 1.02 + 1024);
            assertThat(first.bytesPerShard()).isLessThanOrEqualTo(16_000_008);
            double share = (double) keys / first.shards();
            double chance = first.shards() == 1 ? 0 : 4.9 * Math.sqrt(share);
            assertThat((double) first.keysPerShard()).isGreaterThanOrEqualTo(share + chance);
        }
    }
}
