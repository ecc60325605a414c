package dev.urlsieve.cli;

import dev.urlsieve.blacklist.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "import", description = "Load a list of URLs or a blocklist, of any length, packed or not")
final class ImportCommand extends FilterCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "By default standard input")
    private Path file = Path.of("-");

    @Option(names = "--source", description = "Blacklists: replace this source's rules, instead of adding manual ones")
    private @Nullable String source;

    @Option(names = "--column", description = "A table's column or field: a name, a number, a dotted path, or 'line'")
    private @Nullable String column;

    @Option(names = "--members", paramLabel = "GLOB", description = "The files to read in a zip or tar archive")
    private @Nullable String members;

    @Option(names = "--mode", description = "With --source: monitor, to count its hits and block nothing")
    private @Nullable String mode;

    @Option(names = "--dry-run", description = "With --source: say what would be added and dropped, and change nothing")
    private boolean dryRun;

    @Mixin
    private RuleFlags rules = new RuleFlags();

    @Override
    public Integer call() throws IOException {
        if (source != null) {
            Sources.checkName(source);
        } else if (dryRun || mode != null) {
            throw new Failure("--dry-run and --mode need --source.");
        }
        ClassicRequestBuilder request =
                source == null ? request("POST", "/import") : request("PUT", "/sources/" + source);
        RuleFlags.addParameter(request, "column", column);
        RuleFlags.addParameter(request, "members", members);
        RuleFlags.addParameter(request, "mode", mode);
        RuleFlags.addParameter(request, "dryRun", dryRun ? "true" : null);
        JsonNode reply = Upload.send(service(), rules.addTo(request), file);
        reply.path("errors")
                .forEach(error -> Terminal.warn("Skipped line %s%s, '%s': %s."
                        .formatted(
                                error.path("line"),
                                error.has("member")
                                        ? " of " + error.get("member").asString()
                                        : "",
                                error.path("text").asString(),
                                error.path("reason").asString())));
        reply.path("warnings").forEach(warning -> Terminal.warn(warning.asString()));
        if (reply.path("action").asString("").equals("allow")) {
            Terminal.warn("The source is an allow list.");
        }
        reply.path("addedRules").forEach(rule -> Terminal.say("+ " + RuleCommands.describe(rule)));
        reply.path("droppedRules").forEach(rule -> Terminal.say("- " + RuleCommands.describe(rule)));
        Terminal.say((dryRun ? "Nothing was changed. It would be: " : "")
                + Stream.of("rules", "added", "dropped", "duplicates", "updated", "overridden", "skipped")
                        .filter(reply::has)
                        .map(field -> field + " " + reply.get(field))
                        .collect(Collectors.joining(", ")));
        return 0;
    }
}
