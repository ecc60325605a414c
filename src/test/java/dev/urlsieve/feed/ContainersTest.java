package dev.urlsieve.feed;

import static dev.urlsieve.testing.Archives.compress;
import static dev.urlsieve.testing.Archives.tar;
import static dev.urlsieve.testing.Archives.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest {
    private static final String LIST = "a.example\nb.example\n";
    private static final String[] CATEGORIES = {
        "lists/README", "status.example\n",
        "lists/ads/domains", "a.example\n",
        "lists/ads/urls", "b.example/x\n",
        "lists/ads/expressions", "/banner/\n",
        "lists/ads/usage", "black\n",
        "lists/white/domains", "good.example\n"
    };

    static Stream<byte[]> packedForms() throws IOException {
        byte[] list = LIST.getBytes(UTF_8);
        return Stream.of(
                compress("bzip2", list),
                compress("xz", list),
                compress("zstd", list),
                compress("gz", compress("zstd", list)),
                Bytes.concat(
                        compress("bzip2", Arrays.copyOf(list, 10)), compress("bzip2", "b.example".getBytes(UTF_8))),
                tar("./list.txt", LIST),
                compress("gz", tar("d/", "", "d/list", LIST, "d/LICENSE", "c.example", "d/._list", "\0\5")),
                compress("xz", tar("list.gz", new String(compress("gz", list), ISO_8859_1))),
                zip("list.csv", "id;url\n1;a.example\n2;b.example", "__MACOSX/list.csv", "\0"));
    }

    @ParameterizedTest
    @MethodSource("packedForms")
    void everyPackingGivesTheSameRules(byte[] file) {
        assertThat(ReadFeed.of(file)).isEqualTo(ReadFeed.of(LIST));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "zstd", "zip"})
    void aFileThatIsCutOffOrUnpacksPastTheLimitIsRefused(String kind) throws IOException {
        String list =
                new Random(1).ints(20_000).mapToObj(n -> "a" + n + ".example\n").collect(Collectors.joining());
        byte[] whole = kind.equals("zip") ? zip("list", list) : compress(kind, list.getBytes(UTF_8));
        assertThatThrownBy(() -> ReadFeed.of(Arrays.copyOf(whole, whole.length / 2)))
                .hasMessageMatching(".*(cut off|damaged).*");

        String huge = "\n".repeat(ReadFeed.MAX_BYTES / 2) + LIST;
        byte[] bomb = kind.equals("zip")
                ? zip("domains", huge, "urls", huge)
                : compress(kind, huge.repeat(2).getBytes(UTF_8));
        assertThatThrownBy(() -> ReadFeed.of(bomb)).hasMessageContaining("import-size");
    }

    @Test
    void anArchiveThatIsCutOffAnywhereBeforeItsEndMarkIsRefused() throws IOException {
        byte[] zip = zip("domains", "a.example", "urls", "b.example/x");
        byte[] tar = tar("domains", "a.example", "urls", "b.example/x");
        for (int length = 30; length < 2_560; length += 7) {
            for (byte[] whole : length < zip.length ? List.of(zip, tar) : List.of(tar)) {
                byte[] part = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> ReadFeed.of(part), "%d of %d", length, whole.length)
                        .isInstanceOf(Refusal.class);
            }
        }
    }

    @Test
    void aMemberThatIsNamedAsAnAllowListBlocksNothing() throws IOException {
        assertThat(ReadFeed.of(
                                tar("blacklists/ads/domains", "a.example", "blacklists/whitelist/domains", "b.example"),
                                "members=domains")
                        .rules())
                .containsExactly("domain a.example", "passthru domain b.example");
    }

    @Test
    void oneCategoryLoadsAndSeveralNeedAChoice() throws IOException {
        List<String> ads = List.of("domain a.example", "prefix b.example/x", "regex /banner/");
        assertThat(ReadFeed.of(tar(Arrays.copyOf(CATEGORIES, 10))).rules()).isEqualTo(ads);
        assertThatThrownBy(() -> ReadFeed.of(tar(CATEGORIES)))
                .hasMessageContainingAll("lists/ads/urls", "lists/white/domains", "members=");
        for (String glob : List.of("lists/ads/*", "ads", "*/ads/{domains,urls,expressions}", "**/a?s/**")) {
            assertThat(ReadFeed.of(zip(CATEGORIES), "members=" + glob).rules())
                    .as(glob)
                    .isEqualTo(ads);
        }
        assertThatThrownBy(() -> ReadFeed.of(tar(CATEGORIES), "members=games")).hasMessageContaining("matches no list");
    }

    @Test
    void whatIsNoListIsRefusedWhole() throws IOException {
        assertThatThrownBy(() -> ReadFeed.of(LIST, "members=*")).hasMessageContaining("this is none");
        assertThatThrownBy(() -> ReadFeed.of(zip("[Content_Types].xml", "<x/>")))
                .hasMessageContaining("workbook");
        assertThatThrownBy(() -> ReadFeed.of(LIST.repeat(100_000) + "\0")).hasMessageContaining("not text");
        Random random = new Random(5);
        for (int round = 0; round < 200; round++) {
            byte[] noise = new byte[random.nextInt(200, 2_000)];
            random.nextBytes(noise);
            assertThatThrownBy(() -> ReadFeed.of(Bytes.concat(noise, "\n4.w\n".getBytes(UTF_8))))
                    .hasMessageContaining("not text");
        }
    }
}
