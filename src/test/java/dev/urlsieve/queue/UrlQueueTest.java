package dev.urlsieve.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UndoLog;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UrlQueueTest {
    private final MemoryBudget budget = new MemoryBudget(8 << 20, 0.5);
    private final UrlQueue queue = new UrlQueue(5, budget);

    @Test
    void aFullQueueRefusesABatchWholeAndCanStillBeEmptied() {
        int added = 0;
        for (UndoLog undo = new UndoLog(); ; added += 1_000, undo = new UndoLog()) {
            try {
                add(added, 1_000, undo);
            } catch (Refusal refusal) {
                assertThat(refusal.kind()).isEqualTo(Refusal.Kind.NO_SPACE);
                undo.run();
                break;
            }
        }
        assertThat(queue.counts(0).waiting()).isEqualTo(added).isGreaterThan(25_000);
        budget.openAccount().reserve(budget.limitBytes() - budget.usedBytes(), "Another filter");

        for (int done = 0; done < added; ) {
            List<Item> items = change(QueueChange.Take.of(10_000, 1_000)).items();
            assertThat(items).isNotEmpty();
            assertThat(budget.usedBytes()).isLessThanOrEqualTo(budget.limitBytes());
            done += (int) change(new QueueChange.Settle(QueueChange.Verb.DONE, Lists.transform(items, Item::id), 0))
                    .changed();
        }
        assertThat(queue.isEmpty()).isTrue();
    }

    @Test
    void theStoredFormIsAsDocumented() {
        add(1, 2, new UndoLog());
        QueueChange.Take take = new QueueChange.Take(1, 100, 5, 7);
        change(take);
        String item = "00000060" + "%016x" + "00000050" + "ffffffff" + "61".repeat(80);

        assertThat(hex(queue.freeze()))
                .isEqualTo("03" + "0000000000000005" + "00000000" + "00000007" + "00000009" + item.formatted(1) + "01"
                        + "00000009" + item.formatted(2));
        assertThat(hex(out -> QueueFormat.write(take, out)))
                .isEqualTo("00" + "00000001" + "0000000000000005" + "00000007");
        assertThat(Stream.of(QueueChange.Verb.values())
                        .map(verb -> verb + " "
                                + hex(out -> QueueFormat.write(
                                                new QueueChange.Settle(verb, List.of(new ItemId(1, 2)), 3), out))
                                        .substring(0, 2)))
                .containsExactly("DONE 02", "RENEW 03", "RELEASE 04", "FAIL 05", "GIVE_UP 06");
        assertThat(Taken.Status.values())
                .extracting(Enum::name)
                .containsExactly("WAITING", "LEASED", "DELAYED", "FAILED");
    }

    @Test
    void largeItemsLeaveLittleOfTheirChunksUnused() {
        PackedItems packed = new PackedItems();
        for (int item = 0; item < 100; item++) {
            packed.append(new byte[33_000], 0, 33_000);
        }

        assertThat(packed.freeze().stream()
                        .mapToInt(chunk -> chunk.bytes.length)
                        .sum())
                .isLessThan(3_400_000);
    }

    @Test
    void anIdIsReadAsItIsSpelt() {
        Random random = new Random(1);
        for (int round = 0; round < 1_000; round++) {
            ItemId id = new ItemId(random.nextLong(), random.nextInt());
            assertThat(ItemId.parse(id.toString())).isEqualTo(id);
        }
        assertThat(Stream.of("", "g".repeat(24), "-" + "1".repeat(23), "1".repeat(25))
                        .map(ItemId::parse))
                .containsOnlyNulls();
    }

    private void add(int firstKey, int count, UndoLog undo) {
        NewItems items = new NewItems(count, 0);
        byte[] url = "a".repeat(80).getBytes(UTF_8);
        for (int key = firstKey; key < firstKey + count; key++) {
            items.add(key, new ByteSlice().pointAt(url, 0, url.length), null, 9);
        }
        boolean[] all = new boolean[count];
        Arrays.fill(all, true);
        queue.add(items, all, undo);
    }

    private QueueChange.Result change(QueueChange change) {
        return queue.change(change, 0, new UndoLog()).result();
    }

    private static String hex(Records.Content content) {
        return HexFormat.of().formatHex(Records.encode(0, content));
    }
}
