package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineInputTest {
    private static final String[] ENDINGS = {"\n", "\r\n", "\r"};

    @Test
    void givesTheSameNumberedLinesHoweverTheBytesArrive() throws Exception {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String ending = ENDINGS[round % ENDINGS.length];
            List<String> expected = random.ints(random.nextInt(1, 40), 1, 30)
                    .mapToObj("x"::repeat)
                    .toList();
            byte[] text = (String.join(ending, expected) + (random.nextBoolean() ? ending : "")).getBytes(UTF_8);

            assertThat(linesOf(new ByteArrayInputStream(text) {
                        @Override
                        public synchronized int read(byte[] into, int at, int most) {
                            return super.read(into, at, Math.min(most, random.nextInt(1, 9)));
                        }
                    }))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\tdepth=1", " # a note", ",200"})
    void sendsALinesUrlWithoutItsNote(String note) throws IOException {
        Lines lines = Lines.of(("http://a.example/x" + note + "\n").getBytes(UTF_8), 1, true);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        lines.asBody().writeTo(body);

        assertThat(body.toString(UTF_8)).endsWith("http://a.example/x\n");
        assertThat(lines.get(0, UTF_8)).endsWith(note);
    }

    @Test
    void anEndlessLineStaysOneLine() throws Exception {
        for (String ending : ENDINGS) {
            for (int length : new int[] {(2 << 20) - 2, (2 << 20) - 1, 2 << 20, 7 << 20}) {
                String text = String.join(ending, "a", "x".repeat(length), "b", "c");

                List<String> lines = linesOf(new ByteArrayInputStream(text.getBytes(UTF_8)));

                assertThat(lines.stream().map(line -> line.length() > 1 << 20 ? "long" : line))
                        .containsExactly("a", "long", "b", "c");
            }
        }
    }

    private static List<String> linesOf(InputStream in) throws Exception {
        List<String> all = new ArrayList<>();
        LineInput.forEachBatch(in, false, lines -> {
            assertThat(lines.firstNumber).isEqualTo(all.size() + 1);
            IntStream.range(0, lines.size()).forEach(line -> all.add(lines.get(line, UTF_8)));
        });
        return all;
    }
}
