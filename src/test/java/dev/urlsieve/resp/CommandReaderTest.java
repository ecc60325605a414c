package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.RawRedis;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandReaderTest {
    @Test
    void findsTheSameWordsHoweverTheBytesAreCut() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<List<String>> sent = new ArrayList<>();
            StringBuilder bytes = new StringBuilder();
            for (int left = random.nextInt(1, 20); left > 0; left--) {
                boolean inline = random.nextInt(4) == 0;
                List<String> words = Stream.generate(() -> inline ? "w" + random.nextInt(99) : anyBytes(random))
                        .limit(random.nextInt(1, 9))
                        .toList();
                sent.add(words);
                bytes.append(
                                inline
                                        ? String.join("  ", words) + "\r\n"
                                        : RawRedis.command(words.toArray(String[]::new)))
                        .append(List.of("", "", "\r\n", "*0\r\n", "*-1\r\n").get(random.nextInt(5)));
            }

            assertThat(read(bytes.toString(), () -> random.nextInt(1, 200))).isEqualTo(sent);
        }
    }

    @Test
    void damagedBytesGiveTheSameCommandsAndErrorHoweverTheyAreCut() {
        Random random = new Random(2);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder bytes = new StringBuilder(
                    RawRedis.command("BF.MADD", "key", "0123456789", "").repeat(2));
            for (int left = random.nextInt(1, 4); left > 0; left--) {
                int at = random.nextInt(bytes.length());
                bytes.replace(at, at + random.nextInt(2), anyBytes(random).substring(0, random.nextInt(2)));
            }

            assertThat(read(bytes.toString(), () -> 1)).isEqualTo(read(bytes.toString(), () -> 1000));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*112~|at most 100 items",
                "*9999999999~|at most 100 items",
                "*1~$5000~|at most 5000 bytes",
                "*1~$2147483647~|at most 5000 bytes",
                "*1~$99999999999999999999~|expected CRLF",
                "*1~$-1~|invalid length",
                "*x~|invalid length",
                "*1~+PING~|expected '$'",
                "*1~$1~ab~|expected CRLF",
                "DEL /seen HTTP/1.1~|HTTP",
                "host: localhost~|HTTP",
                "ECHO \"a b\"~|quotes"
            })
    void refusesAtOnce(String bytes, String reason) {
        List<List<String>> found = read("PING\r\n" + bytes.replace("~", "\r\n"), () -> 1000);

        assertThat(found).hasSize(2).startsWith(List.of("PING"));
        assertThat(found.get(1).get(0)).startsWith("ERR Protocol error").contains(reason);
    }

    private static String anyBytes(Random random) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(1, 300), 0, 9).forEach(i -> word.append("\r\n$*-09\0\377".charAt(i)));
        return word.toString();
    }

    /** Each command's words, and last any error. */
    static List<List<String>> read(String bytes, IntSupplier cuts) {
        ByteBuf all = Unpooled.wrappedBuffer(bytes.getBytes(ISO_8859_1));
        CommandReader reader = new CommandReader(100);
        List<List<String>> found = new ArrayList<>();
        while (all.isReadable() && reader.failure() == null) {
            reader.append(all.readSlice(Math.min(all.readableBytes(), cuts.getAsInt())));
            Stream.generate(() -> reader.next(5000))
                    .takeWhile(Objects::nonNull)
                    .forEach(command -> found.add(IntStream.range(0, command.size)
                            .mapToObj(word -> new String(command.bytes(word), ISO_8859_1))
                            .toList()));
            reader.reclaim();
            reader.shrink();
        }
        if (reader.failure() != null) {
            found.add(List.of(reader.failure().getMessage()));
        }
        return found;
    }
}
