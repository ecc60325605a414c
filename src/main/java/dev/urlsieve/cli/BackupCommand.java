package dev.urlsieve.cli;

import dev.urlsieve.filter.Fsync;
import dev.urlsieve.storage.file.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save a filter to one file, while it serves")
final class BackupCommand extends FilterCommand {
    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "It is replaced only by a whole backup. - is standard output")
    private Path file = Path.of("-");

    @Override
    public Integer call() throws IOException {
        if (file.toString().equals("-")) {
            OutputStream out = Terminal.data();
            download(out);
            out.flush();
        } else if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Failure(file + " is not a file. For standard output, give -.");
        } else {
            Path unfinished = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".tmp");
            new Disk(Fsync.ALWAYS, nanos -> {}).replace(file.toAbsolutePath(), unfinished, this::download);
        }
        return 0;
    }

    private void download(OutputStream out) {
        service().transfer(request("GET", "/backup"), in -> in.transferTo(out));
    }
}
