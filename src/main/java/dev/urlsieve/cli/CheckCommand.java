package dev.urlsieve.cli;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "check", description = "Exit with 0 if a URL is present (seen, or blocked), and with 1 if it is absent")
final class CheckCommand extends FilterCommand {
    @Parameters(index = "1", paramLabel = "URL")
    private String url = "";

    @Option(names = "--explain", description = "Blacklists: list every rule that applies, the deciding one first")
    private boolean explain;

    @Override
    public Integer call() {
        JsonNode reply = service()
                .json(request("POST", "/check"), explain ? Map.of("url", url, "explain", true) : Map.of("url", url));
        boolean present = reply.required("present").asBoolean();
        Terminal.say((present ? "present " : "absent ") + reply.required("url").asString());
        if (reply.hasNonNull("unwrapped")) {
            Terminal.say("It leads to " + reply.get("unwrapped").asString());
        }
        if (explain) {
            reply.path("matches").forEach(rule -> Terminal.say(RuleCommands.describe(rule)));
        } else if (reply.hasNonNull("rule")) {
            Terminal.say(RuleCommands.describe(reply.get("rule")));
        }
        if (reply.hasNonNull("reason")) {
            Terminal.say("It can't be read: " + reply.get("reason").asString() + ".");
        }
        return present ? 0 : 1;
    }
}
