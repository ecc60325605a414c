package dev.urlsieve.cluster.membership;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskWatchTest {
    @TempDir
    Path root;

    @Test
    void aProbeThatFailsIsTroubleUntilOneSucceeds() throws IOException {
        DiskWatch watch = new MemberFolder(root).diskWatch;
        Files.delete(root.resolve("scratch"));

        watch.probe();
        assertThat(watch.trouble()).isEqualTo("is full or failing");

        Files.createDirectory(root.resolve("scratch"));
        watch.probe();
        assertThat(watch.trouble()).isNull();
    }

    @Test
    void tooLittleRoomIsRememberedUntilThereIsMoreOrAllHasLoaded() throws IOException {
        Path note = root.resolve("too-little-room");
        Files.write(note, Longs.toByteArray(Long.MAX_VALUE / 2));
        DiskWatch watch = new MemberFolder(root).diskWatch;
        assertThat(watch.isStillTooSmall()).isTrue();

        Files.write(note, Longs.toByteArray(0));
        assertThat(watch.isStillTooSmall()).isFalse();
        assertThat(note).doesNotExist();

        watch.noteTooSmall();
        assertThat(note).exists();
        watch.noteLargeEnough();
        assertThat(note).doesNotExist();
    }
}
