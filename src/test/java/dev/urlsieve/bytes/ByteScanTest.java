package dev.urlsieve.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteScanTest {
    @Test
    void agreesWithAPlainLoopAtEveryOffsetAndArrayEnd() {
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            byte[] bytes = new byte[random.nextInt(30)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte)
                        (random.nextInt(6) == 0 ? random.nextInt(round % 2 == 0 ? 256 : 16) : random.nextInt(' ', '<'));
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);

            assertThat(ByteScan.indexOfEither(bytes, from, to, '#', '/'))
                    .isEqualTo(first(from, to, i -> bytes[i] == '#' || bytes[i] == '/'));
            assertThat(ByteScan.indexOfLineEnd(bytes, from, to))
                    .isEqualTo(first(from, to, i -> bytes[i] == '\n' || bytes[i] == '\r'));
            assertThat(ByteScan.indexOfUnprintable(bytes, from, to)).isEqualTo(first(from, to, i -> bytes[i] < ' '));
        }
    }

    private static int first(int from, int to, IntPredicate matches) {
        return IntStream.range(from, to).filter(matches).findFirst().orElse(to);
    }
}
