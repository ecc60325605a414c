package dev.urlsieve.storage;

import static dev.urlsieve.testing.Batches.numbered;
import static dev.urlsieve.testing.Batches.symbols;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.urlsieve.filter.Refusal;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.journal.JournalFile;
import dev.urlsieve.testing.Batches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
    @TempDir
    Path root;

    private TestStore test;
    private Path journal;
    private int lastRecordStart;

    /** URLs 0 and 1 are in the snapshot, 2 and 3 in the journal's first record, and 4 to 43 in its last. */
    @BeforeEach
    void fill() throws IOException {
        test = new TestStore(root);
        test.create("other", "{'expectedInsertions': 10}");
        test.create("f", "{'expectedInsertions': 50, 'sampleSize': 2}");
        add(0, 2);
        test.snapshotAll();
        add(2, 4);
        journal = JournalFile.oldestFirst(test.folderOf("f")).get(0).path();
        lastRecordStart = (int) Files.size(journal);
        add(4, 44);
    }

    @AfterEach
    void close() throws IOException {
        test.close();
    }

    @Test
    void aJournalCutAtAnyByteOfItsLastRecordOpensWithAllEarlierOnes() throws IOException {
        byte[] whole = Files.readAllBytes(journal);
        for (int length = lastRecordStart; length < whole.length; length++) {
            restartWith(journal, Arrays.copyOf(whole, length));
            assertThat(check()).as("cut at %d", length).isEqualTo("111100");

            add(5, 6);
            test.reopen();
            assertThat(check()).isEqualTo("111101");
        }
    }

    @Test
    void zerosThatAPowerCutLeftAreATornTail() throws IOException {
        byte[] whole = Files.readAllBytes(journal);
        for (int zerosStart : new int[] {lastRecordStart, 512}) {
            restartWith(journal, Arrays.copyOf(Arrays.copyOf(whole, zerosStart), whole.length));
            assertThat(check()).isEqualTo("111100");
        }
    }

    @Test
    void anyFlippedByteIsReportedWithItsFileAndNothingIsTouched() throws IOException {
        for (Path file : files()) {
            byte[] whole = Files.readAllBytes(file);
            for (int at = 0; at < whole.length; at++) {
                byte[] damaged = whole.clone();
                damaged[at] ^= (byte) (1 << (at % 8));
                restartWith(file, damaged);

                assertReported(file.toString());
                assertThat(file).hasBinaryContent(damaged);
            }
            restartWith(file, whole);
            assertThat(check()).isEqualTo("111111");
        }
    }

    @Test
    void aMissingOrEmptiedFileIsReported() throws IOException {
        for (Path file : files()) {
            byte[] whole = Files.readAllBytes(file);
            restartWith(file, new byte[0]);
            assertReported(file.toString());

            Files.delete(file);
            test.reopen();
            assertReported("missing");
            restartWith(file, whole);
        }
    }

    @Test
    void aGapBetweenTheSnapshotAndTheJournalIsReported() throws IOException {
        Path snapshot = test.folderOf("f").resolve("snapshot");
        byte[] stale = Files.readAllBytes(snapshot);
        test.snapshotAll();

        restartWith(snapshot, stale);

        assertReported("journal file before it");
    }

    @Test
    void aDamagedBackupMakesNoFilter() throws IOException {
        byte[] whole = test.backup("f");
        long memoryBefore = test.resources.filterMemory().usedBytes();
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at), Arrays.copyOf(whole, whole.length + 1))) {
                assertThatThrownBy(() -> test.restore("copy", damaged))
                        .isInstanceOfSatisfying(
                                Refusal.class, it -> assertThat(it.kind()).isEqualTo(Refusal.Kind.INVALID));
            }
        }
        assertThat(test.resources.filterMemory().usedBytes()).isEqualTo(memoryBefore);
        assertThat(DataFolder.list(root.resolve("filters"), ".*")).hasSize(2);
    }

    private List<Path> files() throws IOException {
        List<Path> files = DataFolder.list(test.folderOf("f"), ".*");
        assertThat(files).hasSize(3);
        return files;
    }

    private void assertReported(String text) {
        assertThat(test.get("f")).isNull();
        assertThat(test.store.whyUnavailable("f")).contains(text);
        assertThat(test.get("other")).isNotNull();
    }

    private void restartWith(Path file, byte[] content) throws IOException {
        test.close();
        Files.write(file, content);
        test.open();
    }

    private void add(int from, int to) {
        test.get("f").add(Batches.of(numbered("a", from, to)));
    }

    private String check() {
        return symbols(test.get("f").check(Batches.of(numbered("a", 0, 6))));
    }
}
