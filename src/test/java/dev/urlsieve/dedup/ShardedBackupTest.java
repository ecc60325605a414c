package dev.urlsieve.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ContiguousSet;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.bytes.Spool;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.QueueCounts;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.testing.Batches;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardedBackupTest {
    private static final Spool IN_MEMORY = content -> {
        byte[] bytes = Records.encode(0, content);
        return out -> out.write(bytes);
    };

    private final ManualClock clock = new ManualClock();
    private final Resources resources = Filters.resources(clock);

    @ParameterizedTest
    @ValueSource(strings = {"'expectedInsertions': 450000", "'expectedInsertions': 1800000, 'ttl': '4h'"})
    void aGrownFilterIsTheSameAfterItWasSplitIntoShardsAndJoined(String fields) throws IOException {
        FilterDefinition definition =
                new FilterDefinition(Filters.settings("{'falsePositiveRate': 0.01, " + fields + "}"), 1);
        DedupFilter filter = Filters.dedup(definition.settings(), 1, resources);
        filter.add(numbered(0, 500_000));
        clock.advance(Duration.ofMinutes(90));
        filter.add(numbered(500_000, 600_000));
        filter.remove(numbered(495_000, 505_000));
        byte[] whole = Records.encode(0, filter.snapshot(false, () -> 0L).content());

        ShardedBackup split = newBackup(definition);
        split.readWhole(Records.open(whole));
        ShardedBackup joined = newBackup(definition);
        List<GenerationStats> stats = new ArrayList<>();
        Lifetime lifetime = Lifetime.of(definition.settings());
        for (int shard : ContiguousSet.closedOpen(0, lifetime.shards())) {
            DedupState state = new DedupState(ShardSpec.shard(definition.settings(), split.ttlAnchor()), resources);
            state.read(Records.open(Records.encode(0, out -> split.writeShard(shard, out))), clock.millis());
            joined.include(shard, state);
            stats.addAll(state.stats());
        }

        assertThat(lifetime.shards()).isGreaterThan(1);
        assertThat(filter.stats().layers()).hasSizeGreaterThan(1);
        DedupState rejoined = new DedupState(ShardSpec.whole(definition.settings()), resources);
        rejoined.read(Records.open(Records.encode(0, joined::writeWhole)), clock.millis());
        HashedBatch asked = new DedupKeys(definition).hash(numbered(400_000, 700_000));
        assertThat(GenerationStats.total(rejoined.stats()).with(QueueCounts.EMPTY))
                .isEqualTo(filter.stats());
        assertThat(Batches.symbols(asked.answer(rejoined.check(asked.keys(), clock.millis()))))
                .isEqualTo(Batches.symbols(filter.check(numbered(400_000, 700_000))));
        assertThat(rejoined.sample().draw(2_000, new Random(1))).isNotEmpty().hasSameElementsAs(filter.sample(2_000));
        assertThat(GenerationStats.totalOfShards(lifetime.plan(), stats).insertions())
                .isEqualTo(filter.stats().insertions());
    }

    private ShardedBackup newBackup(FilterDefinition definition) {
        return new ShardedBackup(definition, IN_MEMORY, resources.filterMemory().openAccount());
    }

    private static UrlBatch numbered(int from, int to) {
        return Batches.of(Batches.numbered("example.com", from, to));
    }
}
