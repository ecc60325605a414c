package dev.urlsieve.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.bytes.Records;
import dev.urlsieve.cluster.catalog.CatalogEntry;
import dev.urlsieve.cluster.log.LogHead;
import dev.urlsieve.cluster.log.LogKeys;
import dev.urlsieve.cluster.replica.CommandRecord;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.testing.Filters;
import java.io.IOException;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The layouts in docs/cluster-design.md, which later releases must still read. */
class ClusterFormatTest {
    private static final HexFormat HEX = HexFormat.of();

    @Test
    void keys() {
        assertThat(LogKeys.head(1_030)).hasToString("00000000-0000-0406-ffff-ffffffffffff");
        assertThat(LogKeys.record(1_030, 7)).hasToString("00000000-0000-0406-0000-000000000007");
        assertThat(LogKeys.chunk(1_030, 2, 3)).hasToString("00000000-0000-0406-8000-000200000003");
        assertThat(new RingAffinity().partition(LogKeys.head(1_030))).isEqualTo(6);
    }

    @Test
    void head() {
        byte[] stored =
                HEX.parseHex("0000000000000001" + "00000002" + "00000003" + "0000000000000005" + "0000000000000004");

        assertThat(LogHead.decode(stored)).isEqualTo(new LogHead(1, 2, 3, 5, 4));
        assertThat(LogHead.decode(stored).encode()).isEqualTo(stored);
    }

    @Test
    void commandRecord() throws IOException {
        byte[] stored = HEX.parseHex(
                "01" + "0000000000000001" + "0000000000000002" + "00000001" + "0000000000000009" + "00000001ab");

        CommandRecord record = CommandRecord.decode(stored);

        assertThat(record.id()).isEqualTo(new UUID(1, 2));
        assertThat(record.parts()).containsExactly(9L);
        assertThat(record.encode()).isEqualTo(stored);
    }

    @Test
    void catalogEntry() throws IOException {
        byte[] stored = HEX.parseHex("0000000000000406" + "0000000161" + "0000000000000007" + "000000027b7d"
                + "0000000000000008" + "000000044c495645" + "00000000000000010000000000000002");

        assertThat(CatalogEntry.read(Records.open(stored)))
                .isEqualTo(new CatalogEntry(
                        1_030,
                        "a",
                        new FilterDefinition(Filters.settings("{}"), 7, 1),
                        8,
                        CatalogEntry.State.LIVE,
                        new UUID(1, 2)));
    }
}
