package dev.urlsieve.cli;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands that show a blacklist's rules and what they have blocked. */
final class RuleCommands {
    private RuleCommands() {}

    @Command(name = "rules", description = "Search a blacklist's rules by pattern or reason")
    static final class Search extends FilterCommand {
        @Parameters(index = "1", arity = "0..1", paramLabel = "TEXT", description = "By default all")
        private @Nullable String text;

        @Option(names = "--source", description = "Only this source's")
        private @Nullable String source;

        @Option(names = "--newest", description = "The manual rules that were added last come first")
        private boolean newest;

        @Option(names = "--limit", description = "How many, up to 1,000. By default 100")
        private @Nullable String limit;

        @Override
        public Integer call() {
            ClassicRequestBuilder request = request("GET", "/rules");
            RuleFlags.addParameter(request, "q", text);
            RuleFlags.addParameter(request, "source", source);
            RuleFlags.addParameter(request, "order", newest ? "newest" : null);
            RuleFlags.addParameter(request, "limit", limit);
            JsonNode page = service().transfer(request, JsonMapper.shared()::readTree);
            page.path("rules")
                    .forEach(rule -> Terminal.say(describe(rule)
                            + ifAny(rule, "createdBy", "; added by ")
                            + ifAny(rule, "createdAt", " at ")));
            if (page.hasNonNull("nextCursor")) {
                Terminal.warn("There are more. Narrow the search, raise --limit, or use export.");
            }
            return 0;
        }
    }

    @Command(name = "export", description = "Print a blacklist's rules as a CSV that import reads back")
    static final class Export extends FilterCommand {
        @Option(names = "--source", description = "Such as manual. By default all that are enforced")
        private @Nullable String source;

        @Override
        public Integer call() throws IOException {
            ClassicRequestBuilder request = request("GET", "/rules/export");
            RuleFlags.addParameter(request, "source", source);
            OutputStream out = Terminal.data();
            service().transfer(request, in -> in.transferTo(out));
            out.flush();
            return 0;
        }
    }

    @Command(name = "hits", description = "List a blacklist's latest blocks, newest first")
    static final class Hits extends FilterCommand {
        @Option(names = "--monitored", description = "What monitored sources would have blocked, instead")
        private boolean monitored;

        @Override
        public Integer call() {
            for (JsonNode hit : service().json(request("GET", "/hits")).path(monitored ? "monitored" : "hits")) {
                Terminal.say(hit.path("at").asString() + " " + hit.path("url").asString() + " "
                        + describe(hit.path("rule")));
            }
            return 0;
        }
    }

    static String describe(JsonNode rule) {
        return "%s %s %s, from %s%s%s%s"
                .formatted(
                        rule.path("action").asString(),
                        rule.path("scope").asString(),
                        rule.path("pattern").asString(),
                        rule.path("source").asString(),
                        ifAny(rule, "category", " in "),
                        ifAny(rule, "mode", ", mode "),
                        ifAny(rule, "reason", ": "));
    }

    private static String ifAny(JsonNode rule, String field, String lead) {
        return rule.hasNonNull(field) ? lead + rule.get(field).asString() : "";
    }
}
