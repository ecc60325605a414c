package dev.urlsieve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.urlsieve.testing.Archives;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.ServiceProcess;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that would take a small heap or a long time if it were handled naively. */
class HostileFilesIT {
    @TempDir
    Path folder;

    @Test
    void eachIsRefusedOrAnsweredAndChangesNothing() throws IOException {
        try (ServiceProcess service = ServiceProcess.start(folder, "-Xmx512m")) {
            Client client = service.client();
            client.putSource("blacklist", "feed", "old.example\nhttp://q.example/?a=1&b=2".getBytes(UTF_8))
                    .expect(200);

            byte[] piece =
                    Archives.compress("zstd", "new.example\n".repeat(8 << 20).getBytes(UTF_8));
            byte[] bomb = Bytes.concat(Collections.nCopies(30, piece).toArray(byte[][]::new));
            assertThat(client.putSource("blacklist", "feed", bomb).expect(413).detail())
                    .contains("blacklist-import-size");

            for (String sitemap : List.of(
                    "<!DOCTYPE urlset [<!ENTITY a \"aaaa\"><!ENTITY b \"&a;&a;&a;\">]><urlset><url><loc>&b;</loc></url></urlset>",
                    "<urlset><!--" + "x".repeat(50 << 20) + "--></urlset>",
                    "<urlset>" + "<a>".repeat(1 << 20))) {
                client.importFile("seen", TestFiles.gzip(sitemap.getBytes(UTF_8)))
                        .expect(400);
            }
            client.putSource("blacklist", "feed?scope=regex", "((a{999}){999}){999}".getBytes(UTF_8))
                    .expect(400);

            for (String filler : List.of(" ", " #", " a=b", "\t", ",", "[.]", ".a")) {
                String line = "http://long.example/?" + filler.repeat(30_000 / filler.length()) + "\"x\n";
                assertThat(client.putSource(
                                        "blacklist", "long", line.repeat(100).getBytes(UTF_8))
                                .status())
                        .isIn(200, 400);
            }

            client.putSource("blacklist", "slow?scope=regex", "aaa(a+)+(a|aa)*b$".getBytes(UTF_8))
                    .expect(200);
            String parameters = IntStream.range(0, 5_000).mapToObj(n -> "p" + n).collect(Collectors.joining("&"));
            assertThat(client.answers(
                            "blacklist",
                            "check",
                            List.of(
                                    "http://a.example/" + "a".repeat(30_000),
                                    "http://q.example/?" + parameters + "&b=2&a=1",
                                    "http://q.example/?" + parameters + "&a=1",
                                    "old.example",
                                    "new.example")))
                    .isEqualTo("01010");
            assertThat(client.stats("seen").get("insertions").asInt()).isZero();
            assertThat(service.log()).doesNotContain("ERROR");
        }
    }
}
