package dev.urlsieve.cli;

import dev.urlsieve.blacklist.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "import", description = "Load a list of URLs or a blocklist, of any length, gzipped or not")
final class ImportCommand extends FilterCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "By default standard input")
    private Path file = Path.of("-");

    @Option(names = "--source", description = "Blacklists: replace this source's rules, instead of adding manual ones")
    private @Nullable String source;

    @Mixin
    private RuleFlags rules = new RuleFlags();

    @Override
    public Integer call() throws IOException {
        if (source != null) {
            Sources.checkName(source);
        }
        JsonNode reply = Upload.send(
                service(),
                rules.addTo(source == null ? request("POST", "/import") : request("PUT", "/sources/" + source)),
                file);
        reply.path("errors")
                .forEach(error -> Terminal.warn("Skipped line %s, '%s': %s."
                        .formatted(
                                error.path("line"),
                                error.path("text").asString(),
                                error.path("reason").asString())));
        Terminal.say(Stream.of("rules", "added", "duplicates", "skipped")
                .filter(reply::has)
                .map(field -> field + " " + reply.get(field))
                .collect(Collectors.joining(", ")));
        return 0;
    }
}
