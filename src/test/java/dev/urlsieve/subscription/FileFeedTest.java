package dev.urlsieve.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFeedTest {
    @TempDir
    Path folder;

    @Test
    void readsTheFileWhenItsTimeOrSizeChangesAndOutlastsIt() throws IOException {
        Path file = folder.resolve("list.txt");
        try (TestBlacklist blacklist = new TestBlacklist(folder.resolve("data"))) {
            Subscription subscription = blacklist.subscribe(file);

            assertThat(afterWriting(file, "old.example\n", 1, subscription, blacklist))
                    .isEqualTo("10");
            assertThat(afterWriting(file, "new.example\n", 1, subscription, blacklist))
                    .isEqualTo("10");
            assertThat(afterWriting(file, "new.example\n", 2, subscription, blacklist))
                    .isEqualTo("01");
            assertThat(afterWriting(file, "old.example\n\n", 2, subscription, blacklist))
                    .isEqualTo("10");

            Files.delete(file);
            subscription.refresh();
            assertThat(blacklist.source().lastError()).contains("does not exist");
            assertThat(blacklist.oldAndNew()).isEqualTo("10");
        }
    }

    @Test
    void refusesAFileThatChangesWhileItIsRead() throws IOException {
        Path file = Files.writeString(folder.resolve("list.txt"), "old.example\n");
        try (InputStream content = new FileOrigin(file).fetch(Version.UNKNOWN).content()) {
            Files.writeString(file, "new.exa");

            assertThatThrownBy(content::readAllBytes).hasMessageContaining("changed while");
        }
    }

    private static String afterWriting(
            Path file, String text, long time, Subscription subscription, TestBlacklist blacklist) throws IOException {
        Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(1000 * time));
        subscription.refresh();
        return blacklist.oldAndNew();
    }
}
