package dev.urlsieve.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Create a filter from a backup, and print its stats")
final class RestoreCommand extends FilterCommand {
    @Parameters(index = "1", paramLabel = "FILE", description = "- is standard input")
    private Path file = Path.of("-");

    @Override
    public Integer call() throws IOException {
        Terminal.showJson(Upload.send(service(), request("POST", "/restore"), file));
        return 0;
    }
}
