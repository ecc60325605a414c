package dev.urlsieve.cluster.membership;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import dev.urlsieve.filter.Fsync;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.storage.file.FileSpool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** A member's part of the data folder. */
public final class MemberFolder {
    public final String memberId;
    public final Path igniteFolder;

    /** For what is derived from the logs, and so needs no syncing. */
    public final Disk scratchDisk = new Disk(Fsync.INTERVAL, nanos -> {});

    private final Disk disk = new Disk(Fsync.ALWAYS, nanos -> {});
    public final DiskWatch diskWatch;

    private final Path lossFile;
    private final Path scratch;
    private final Path addressesFile;
    private volatile List<HostAndPort> knownAddresses;

    public MemberFolder(Path root) throws IOException {
        igniteFolder = root.resolve("ignite");
        scratch = root.resolve("scratch");
        addressesFile = root.resolve("addresses");
        lossFile = root.resolve("loss-accepted");
        diskWatch = new DiskWatch(disk, scratch, root.resolve("too-little-room"));
        disk.createFolder(igniteFolder);
        disk.createFolder(scratch);
        PathUtils.cleanDirectory(scratch);
        // The id belongs to the data, so a member that has lost its disk can't pass for the one that had it.
        Path idFile = root.resolve("member-id");
        if (!Files.exists(idFile)) {
            String id = "m" + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
            disk.replace(idFile, out -> out.write(id.getBytes(UTF_8)));
        }
        memberId = Files.readString(idFile).strip();
        knownAddresses = Files.exists(addressesFile)
                ? Files.readAllLines(addressesFile).stream()
                        .map(HostAndPort::fromString)
                        .toList()
                : List.of();
    }

    public Path newScratchPath() {
        return scratch.resolve(UUID.randomUUID().toString());
    }

    public FileSpool newSpool() {
        return new FileSpool(newScratchPath());
    }

    /** Whether shards with no copy left are still to be emptied. It must outlive the member that was to do that. */
    boolean isLossAccepted() {
        return Files.exists(lossFile);
    }

    void noteLossAccepted() {
        Uncheck.run(() -> disk.replace(lossFile, out -> {}));
    }

    void noteLossMadeGood() {
        Uncheck.run(() -> Files.delete(lossFile));
    }

    /** The members as last seen, since those that this one joined through may be gone by its next start. */
    public List<HostAndPort> knownAddresses() {
        return knownAddresses;
    }

    public void remember(List<HostAndPort> addresses) {
        if (!addresses.equals(knownAddresses)) {
            byte[] lines = Joiner.on('\n').join(addresses).getBytes(UTF_8);
            Uncheck.run(() -> disk.replace(addressesFile, out -> out.write(lines)));
            knownAddresses = addresses;
        }
    }
}
