package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineChunksTest {
    private static final int MAX_LINE = 20;
    private static final String TOO_LONG = "(too long)";
    private static final String[] ENDINGS = {"\n", "\r\n", "\r", "\r\r\n"};

    @Test
    void findsTheSameLinesWhereverBuffersEnd() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 3_000; round++) {
            StringBuilder text = new StringBuilder();
            List<String> expected = new ArrayList<>();
            String ending = ENDINGS[random.nextInt(ENDINGS.length)];
            for (int lines = random.nextInt(20); lines > 0; lines--) {
                String line =
                        String.valueOf((char) ('a' + lines)).repeat(random.nextInt(random.nextBoolean() ? 4 : 150));
                expected.add(line.length() > MAX_LINE ? TOO_LONG : line);
                text.append(line).append(lines > 1 || line.isEmpty() || random.nextBoolean() ? ending : "");
            }

            assertThat(lines(text.toString(), random.nextInt(8, 64))).isEqualTo(expected);
        }
    }

    private static List<String> lines(String text, int chunkBytes) throws IOException {
        LineChunks chunks = new LineChunks(new ByteArrayInputStream(text.getBytes(US_ASCII)), MAX_LINE, chunkBytes);
        List<String> lines = new ArrayList<>();
        while (chunks.refill()) {
            LineCursor cursor = chunks.lines();
            while (cursor.advance()) {
                int length = cursor.end() - cursor.start();
                lines.add(length > MAX_LINE ? TOO_LONG : new String(chunks.buffer(), cursor.start(), length, US_ASCII));
            }
        }
        return lines;
    }
}
