package dev.urlsieve.cli;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "check", description = "Exit with 0 if a URL is present (seen, or blocked), and with 1 if it is absent")
final class CheckCommand extends FilterCommand {
    @Parameters(index = "1", paramLabel = "URL")
    private String url = "";

    @Override
    public Integer call() {
        JsonNode reply = service().json(request("POST", "/check"), Map.of("url", url));
        boolean present = reply.required("present").asBoolean();
        Terminal.say((present ? "present " : "absent ") + reply.required("url").asString());
        if (reply.hasNonNull("unwrapped")) {
            Terminal.say("It leads to " + reply.get("unwrapped").asString());
        }
        if (reply.hasNonNull("rule")) {
            Terminal.say(describe(reply.get("rule")));
        }
        if (reply.hasNonNull("reason")) {
            Terminal.say("It can't be read: " + reply.get("reason").asString() + ".");
        }
        return present ? 0 : 1;
    }

    static String describe(JsonNode rule) {
        return "%s %s %s, from %s%s"
                .formatted(
                        rule.path("action").asString(),
                        rule.path("scope").asString(),
                        rule.path("pattern").asString(),
                        rule.path("source").asString(),
                        rule.hasNonNull("reason") ? ": " + rule.get("reason").asString() : "");
    }
}
