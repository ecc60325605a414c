package dev.urlsieve.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "scan", description = "Check the links in a text. Exit with 0 if any is blocked, and with 1 if none is")
final class ScanCommand extends FilterCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "By default standard input")
    private Path file = Path.of("-");

    @Option(names = "--html", description = "It is HTML, as a file named *.html is taken to be")
    private boolean html;

    @Override
    public Integer call() throws IOException {
        boolean isHtml = html || file.toString().matches("(?is).*\\.x?html?");
        JsonNode reply = Upload.send(service(), request("POST", "/scan"), file, isHtml ? "text/html" : "text/plain");
        for (JsonNode link : reply.required("links")) {
            Terminal.say((link.path("present").asBoolean() ? "present " : "absent ")
                    + link.path("url").asString()
                    + (link.has("rule") ? " " + RuleCommands.describe(link.get("rule")) : ""));
        }
        return reply.required("blocked").asBoolean() ? 0 : 1;
    }
}
