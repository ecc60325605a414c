package dev.urlsieve.cli;

import dev.urlsieve.filter.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands for a blacklist's sources and subscriptions. */
final class SourceCommands {
    private SourceCommands() {}

    @Command(name = "sources", description = "List a blacklist's sources, with their rules and hits")
    static final class Listing extends FilterCommand {
        @Override
        public Integer call() {
            service().json(request("GET", "/sources")).path("sources").forEach(SourceCommands::show);
            return 0;
        }
    }

    private abstract static class OfSource extends FilterCommand {
        @Parameters(index = "1", paramLabel = "SOURCE")
        private String source = "";

        ClassicRequestBuilder requestFor(String method, String path) {
            return request(method, path.formatted(Fields.name("source", source)));
        }

        /** It may fetch or index a whole feed. */
        JsonNode sendSlow(ClassicRequestBuilder request) {
            return service().transfer(request, JsonMapper.shared()::readTree);
        }

        int post(String call) {
            show(sendSlow(requestFor("POST", "/sources/%s/" + call)));
            return 0;
        }
    }

    @Command(name = "rollback", description = "Bring back a source's edition before, and pause its subscription")
    static final class Rollback extends OfSource {
        @Override
        public Integer call() {
            return post("rollback");
        }
    }

    @Command(name = "pause", description = "Stop a subscription's refreshes")
    static final class Pause extends OfSource {
        @Override
        public Integer call() {
            return post("pause");
        }
    }

    @Command(name = "resume", description = "Let a paused subscription follow its feed again")
    static final class Resume extends OfSource {
        @Override
        public Integer call() {
            return post("resume");
        }
    }

    private abstract static class Fetching extends OfSource {
        @Option(names = "--accept-shrink", description = "Take the feed even if it drops most of the source's rules")
        boolean acceptShrink;
    }

    @Command(name = "refresh", description = "Fetch a subscribed feed now")
    static final class Refresh extends Fetching {
        @Override
        public Integer call() {
            return post("refresh?acceptShrink=" + acceptShrink);
        }
    }

    @Command(name = "subscribe", description = "Load a source from a web address, and keep it current")
    static final class Subscribe extends Fetching {
        @Parameters(index = "2", paramLabel = "URL")
        private String url = "";

        @Option(
                names = "--set",
                paramLabel = "NAME=VALUE",
                description = "A feed's setting, such as category=malware, mode=monitor or interval=30m")
        private Map<String, String> settings = new HashMap<>();

        @Option(names = "--header", paramLabel = "NAME=VALUE", description = "A header for the feed's server")
        private Map<String, String> headers = new HashMap<>();

        @Override
        public Integer call() {
            Map<String, Object> body = new HashMap<>(Map.of("url", url, "headers", headers));
            settings.forEach((name, value) ->
                    body.put(name, value.matches("true|false") ? (Object) Boolean.valueOf(value) : value));
            Terminal.showJson(sendSlow(requestFor("PUT", "/subscriptions/%s?acceptShrink=" + acceptShrink)
                    .setEntity(JsonMapper.shared().writeValueAsBytes(body), ContentType.APPLICATION_JSON)));
            return 0;
        }
    }

    @Command(name = "unsubscribe", description = "End a subscription. The source keeps its rules")
    static final class Unsubscribe extends OfSource {
        @Override
        public Integer call() {
            sendSlow(requestFor("DELETE", "/subscriptions/%s"));
            return 0;
        }
    }

    @Command(name = "drop", description = "Delete a source with its rules")
    static final class Drop extends OfSource {
        @Override
        public Integer call() {
            sendSlow(requestFor("DELETE", "/sources/%s"));
            return 0;
        }
    }

    private static void show(JsonNode source) {
        List<String> facts = new ArrayList<>(List.of(source.path("rules") + " rules", source.path("hits") + " hits"));
        Map.of("action", "allow", "mode", "monitor").forEach((field, value) -> {
            if (source.path(field).asString("").equals(value)) {
                facts.add(value);
            }
        });
        Stream.of("subscribed", "paused")
                .filter(flag -> source.path(flag).asBoolean(false))
                .forEach(facts::add);
        if (!source.path("categories").isEmpty()) {
            facts.add("in "
                    + source.path("categories")
                            .valueStream()
                            .map(JsonNode::asString)
                            .collect(Collectors.joining(" ")));
        }
        if (source.hasNonNull("lastError")) {
            facts.add("last error: " + source.get("lastError").asString());
        }
        Terminal.say(source.path("name").asString() + ": " + String.join(", ", facts));
    }
}
