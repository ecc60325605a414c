package dev.urlsieve.ring;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvenRunTest {
    @Test
    void noOtherStartIsEvener() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Integer> owners = random.ints(64, 0, 2 + round % 6).boxed().toList();
            int length = 1 + random.nextInt(63);

            long best = IntStream.range(0, 64)
                    .mapToLong(start -> busiest(owners, start, length))
                    .min()
                    .orElseThrow();

            assertThat(busiest(owners, EvenRun.start(owners, length, random), length))
                    .isEqualTo(best);
        }
    }

    private static long busiest(List<Integer> owners, int start, int length) {
        return Collections.max(IntStream.range(start, start + length)
                .boxed()
                .collect(groupingBy(at -> owners.get(at % 64), counting()))
                .values());
    }
}
