package dev.urlsieve.cli;

import java.io.IOException;
import java.io.OutputStream;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "dedup",
        description = "Copy the URLs that are new from standard input to standard output, and mark them as seen")
final class DedupCommand extends FilterCommand {
    private final Skipped skipped = new Skipped();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode stats = service().stats(filter);
        if (isBlacklist(stats)) {
            throw new Failure("'" + filter + "' is a blacklist, and this would block every URL. Name a dedup filter.");
        }
        OutputStream out = Terminal.data();
        // One batch at a time, or a repeat could overtake the first sighting.
        forEachInputBatch(stats, lines -> copyNew(lines, out));
        skipped.summarize();
        return 0;
    }

    private void copyNew(Lines lines, OutputStream out) throws IOException {
        byte[] symbols =
                Service.retrying(request("POST", "/add"), add -> service().symbols(add, lines));
        for (int line = 0; line < lines.size(); line++) {
            if (symbols[2 * line] == '1') {
                lines.write(line, out);
            } else if (symbols[2 * line] == '-') {
                skipped.noteLine(lines, line, () -> "it is not a URL that this filter takes");
            }
        }
        out.flush();
    }
}
