package dev.urlsieve.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file system of its own at a folder, which a test may fill or freeze. */
public final class SmallDisk implements AutoCloseable {
    private final Path folder;
    private final Path image;
    private boolean isFrozen;

    public SmallDisk(Path folder, int mebibytes) throws IOException {
        this.folder = Files.createDirectories(folder);
        image = folder.resolveSibling("disk.img");
        Programs.run("mkfs.ext4", "-q", "-m", "0", image.toString(), mebibytes + "M");
        Programs.run("mount", "-o", "loop", image.toString(), folder.toString());
    }

    /** Every write to it then blocks. */
    public void freeze() throws IOException {
        checkMounted();
        Programs.run("fsfreeze", "--freeze", folder.toString());
        isFrozen = true;
    }

    public void thaw() throws IOException {
        if (isFrozen) {
            Programs.run("fsfreeze", "--unfreeze", folder.toString());
            isFrozen = false;
        }
    }

    public void fill() throws IOException {
        checkMounted();
        Programs.run(
                "sh",
                "-c",
                "fallocate -l \"$1\" \"$0\" || true",
                ballast().toString(),
                String.valueOf(folder.toFile().getUsableSpace()));
        assertThat(folder.toFile().getUsableSpace()).isLessThan(1 << 20);
    }

    public void free() throws IOException {
        Files.deleteIfExists(ballast());
    }

    @Override
    public void close() throws IOException {
        thaw();
        Programs.run("umount", folder.toString());
        Files.delete(image);
    }

    private Path ballast() {
        return folder.resolve("ballast");
    }

    private void checkMounted() throws IOException {
        assertThat(Programs.run("findmnt", "-n", "-o", "SOURCE", "--mountpoint", folder.toString()))
                .startsWith("/dev/loop");
    }
}
